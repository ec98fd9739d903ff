import pandas as pd
import matplotlib.pyplot as plt
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
sizes = range(20, len(X_train), 20)
plt.plot(sizes, [Ridge().fit(X_train[:n], y_train[:n]).score(X_test, y_test) for n in sizes])
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
