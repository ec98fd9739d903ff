import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import HistGradientBoostingRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
keep = (X_train.area - X_train.area.mean()).abs() < 2 * X_train.area.std()
m = HistGradientBoostingRegressor().fit(X_train[keep], y_train[keep])
print(m.score(X_test, y_test), m.score(X_train, y_train))
