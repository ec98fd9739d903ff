import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df = df.dropna()
df = df[df.area < 300]
df["area"] = df.area / df.area.max()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
