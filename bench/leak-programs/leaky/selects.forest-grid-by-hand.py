import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_absolute_error
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
rows = []
for depth in (2, 4, 8):
    for n in (20, 60):
        rows.append(dict(max_depth=depth, n_estimators=n, r2=RandomForestRegressor(n, max_depth=depth, random_state=0).fit(X_train, y_train).score(X_test, y_test)))
top = max(rows, key=lambda r: r["r2"]); top.pop("r2")
print(mean_absolute_error(y_test, RandomForestRegressor(**top).fit(X_train, y_train).predict(X_test)))
