import pandas as pd, numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
d = pd.read_csv('houses.csv').dropna()
L = np.log1p(d.loc[:, 'area':'noise_db'])
pca = PCA(4)
Z = pca.fit_transform(L)
print(pca.explained_variance_ratio_.cumsum())
y = d.price.to_numpy()
print(LinearRegression().fit(Z[:-28], y[:-28]).score(Z[-28:], y[-28:]))
