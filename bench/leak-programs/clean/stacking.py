import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.ensemble import RandomForestRegressor

from sklearn.ensemble import StackingRegressor
df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
s = StackingRegressor([("r", Ridge()), ("f", RandomForestRegressor(30))], cv=3).fit(X_train, y_train)
print(s.score(X_test, y_test))
final = Ridge().fit(X.fillna(X.median()), y)
print(dict(zip(X.columns, final.coef_)))
