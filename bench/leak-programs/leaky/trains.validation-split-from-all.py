import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
Xa, Xv, ya, yv = train_test_split(X, y, random_state=5)
m = Ridge().fit(Xa, ya)
print(m.score(Xv, yv), m.score(X_test, y_test))
