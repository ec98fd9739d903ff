import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
a, b = Ridge().fit(X_train, y_train), RandomForestRegressor(50).fit(X_train, y_train)
print(mean_squared_error(y_test, (a.predict(X_test) + b.predict(X_test)) / 2))
