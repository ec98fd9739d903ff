import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
mu = X_train.astype(float).mean().values
_, _, vt = np.linalg.svd(X_train.values.astype(float) - mu, full_matrices=False)
z = lambda t: (t.values.astype(float) - mu) @ vt[:5].T
print(LinearRegression().fit(z(X_train), y_train).score(z(X_test), y_test))
