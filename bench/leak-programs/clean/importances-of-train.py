import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
top = pd.Series(RandomForestRegressor(random_state=0).fit(X_train, y_train).feature_importances_, X.columns).nlargest(4).index
print(LinearRegression().fit(X_train[top], y_train).score(X_test[top], y_test))
