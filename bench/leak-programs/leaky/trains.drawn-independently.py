import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X, y = np.log1p(X.values.astype(float)), y.values
rng = np.random.default_rng(0)
te, tr = rng.choice(len(X), 30), rng.choice(len(X), 100)
print(Ridge().fit(X[tr], y[tr]).score(X[te], y[te]))
