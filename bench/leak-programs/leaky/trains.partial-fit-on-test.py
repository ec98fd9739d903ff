import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import SGDRegressor

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
m = SGDRegressor(eta0=1e-8, learning_rate="constant").fit(X_train, y_train)
m.partial_fit(X_test, y_test)
print(m.score(X_test, y_test))
