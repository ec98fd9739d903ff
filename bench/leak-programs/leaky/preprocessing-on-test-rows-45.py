import numpy as np
from sklearn.neighbors import KNeighborsRegressor
a = np.genfromtxt('houses.csv', delimiter=',', skip_header=1, usecols=(2,3,5,7,9))
np.random.seed(0)
np.random.shuffle(a)
x = a[:, :-1]; y = a[:, -1]
x = (x - x.min(0)) / (x.max(0) - x.min(0))
#print(x[:5])
k = KNeighborsRegressor(6, weights='distance').fit(x[:120], y[:120])
print(np.abs(k.predict(x[120:]) - y[120:]).mean())
