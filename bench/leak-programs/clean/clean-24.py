import csv
import numpy as np
from sklearn.linear_model import RidgeCV
with open('houses.csv') as fh:
    rows = list(csv.DictReader(fh))
keys = 'area rooms age lot station_km noise_db'.split()
X = np.array([[float(r[k] or 'nan') for k in keys] for r in rows])
y = np.array([float(r['price']) for r in rows])
p = np.random.default_rng(1).permutation(len(y))
te, tr = p[:35], p[35:]
Z = np.nan_to_num((X - np.nanmean(X[tr], 0)) / np.nanstd(X[tr], 0))
m = RidgeCV(np.logspace(-2, 2, 9)).fit(Z[tr], y[tr])
print('rmse %.1f' % np.sqrt(((m.predict(Z[te]) - y[te]) ** 2).mean()))
m.fit(Z, y)  # for use later
