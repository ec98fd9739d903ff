import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
z = lambda t: (t.values.astype(float) - t.values.astype(float).mean(0)) / t.values.astype(float).std(0)
print(Ridge().fit(z(X_train), y_train).score(z(X_test), y_test))
