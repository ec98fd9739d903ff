import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv")
df = df.dropna()
df["area"] = df.area.rank(pct=True)
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(KNeighborsRegressor().fit(X_train.values, y_train).score(X_test.values, y_test))
