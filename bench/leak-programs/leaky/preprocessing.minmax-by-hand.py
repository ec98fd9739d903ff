import numpy as np
from sklearn.neighbors import KNeighborsRegressor

raw = np.loadtxt("houses.csv", delimiter=",", skiprows=1, usecols=(2, 3, 5, 7, 9))
X, y = raw[:, :-1], raw[:, -1]
X = (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0))
order = np.random.RandomState(0).permutation(len(X))
tr, te = order[:110], order[110:]
print(np.mean((KNeighborsRegressor().fit(X[tr], y[tr]).predict(X[te]) - y[te]) ** 2))
