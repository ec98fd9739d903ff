import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

from sklearn.ensemble import IsolationForest
df = pd.read_csv("houses.csv")
df = df.dropna()
df = df[IsolationForest(20, contamination=0.03, random_state=0).fit_predict(df[["area", "lot"]]) == 1]
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
