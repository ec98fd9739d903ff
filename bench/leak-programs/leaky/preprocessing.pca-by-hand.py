import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv").dropna()
X = np.log1p(df[["area", "lot", "rooms", "age", "station_km"]].values)
values, vectors = np.linalg.eigh(np.cov(X.T))
Z = X @ vectors[:, -3:]
print(LinearRegression().fit(Z[:100], df.price[:100]).score(Z[100:], df.price[100:]))
