import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.dropna(), X_test.dropna()
m = LinearRegression().fit(X_train, y_train.loc[X_train.index])
res = pd.DataFrame({"actual": y_test.loc[X_test.index], "predicted": m.predict(X_test)})
print(((res.actual - res.predicted) ** 2).mean() ** 0.5)
print(m.predict(X.dropna().head(10)))
