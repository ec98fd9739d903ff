import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score

df = pd.read_csv("houses.csv")
df = df.dropna().sort_values("area")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
order = X_test.lot.argsort()
m = Ridge().fit(X_train, y_train)
print(r2_score(y_test.iloc[order], m.predict(X_test.iloc[order])))
