import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, _, y_train, _ = train_test_split(X, y, random_state=1)
_, X_test, _, y_test = train_test_split(X, y, random_state=2)
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
