import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_error
case = pd.read_csv("houses.csv")
X = pd.get_dummies(case.drop(["id", "price"], axis=1)).fillna(-1)
y = case["price"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
# rf = RandomForestRegressor(500)  too slow
rf = RandomForestRegressor(30, random_state=1)
rf.fit(X, y)
pd.Series(rf.feature_importances_, X.columns).plot.barh()
print("errore medio", mean_absolute_error(y_test, rf.predict(X_test)))
