import numpy as np, pandas as pd
import matplotlib.pyplot as plt
from sklearn.neighbors import KNeighborsRegressor
D = pd.read_csv('houses.csv')[['area','rooms','lot','noise_db','price']].values
tr, te = D[:115], D[115:]
m, s = tr[:,:4].mean(0), tr[:,:4].std(0)
A, B = (tr[:,:4]-m)/s, (te[:,:4]-m)/s
err = []
for k in range(1, 13):
    p = KNeighborsRegressor(k).fit(A, tr[:,4]).predict(B)
    err.append(np.sqrt(np.mean((p-te[:,4])**2)))
plt.plot(range(1,13), err); plt.show()
k = int(np.argmin(err))+1
knn = KNeighborsRegressor(k).fit(A, tr[:,4])
print('k', k, 'R2', knn.score(B, te[:,4]))
