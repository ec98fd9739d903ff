import numpy as np
import pandas as pd
from sklearn.linear_model import SGDRegressor

import copy
df = pd.read_csv("houses.csv").dropna()
X, y = df[["area", "age", "station_km"]].values, df.price.values
i = np.random.permutation(len(X)); tr, va, te = i[:80], i[80:103], i[103:]
lo, hi = X[tr].min(0), X[tr].max(0)
Z = (X - lo) / (hi - lo)
sgd, best, kept = SGDRegressor(eta0=0.2), np.inf, None
for epoch in range(15):
    sgd.partial_fit(Z[tr], y[tr])
    e = np.mean((sgd.predict(Z[va]) - y[va]) ** 2)
    if e < best:
        best, kept = e, copy.deepcopy(sgd)
print(np.mean((kept.predict(Z[te]) - y[te]) ** 2))
