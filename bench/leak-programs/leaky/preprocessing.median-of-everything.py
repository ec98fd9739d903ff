import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
print(df.describe(), df.price.mean())
df["age"] = df["age"].fillna(df["age"].median())
X_train, X_test, y_train, y_test = train_test_split(df[["area", "age", "rooms"]], df.price, random_state=4)
mu, sd = X_train.mean(), X_train.std()
m = LinearRegression().fit((X_train - mu) / sd, y_train)
print(m.score((X_test - mu) / sd, y_test))
