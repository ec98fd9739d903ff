import numpy as np, pandas as pd
from sklearn.model_selection import KFold
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.linear_model import Ridge
d = pd.read_csv('houses.csv')
hold = d.id % 5 == 0
c = ['area', 'lot', 'noise_db']
X, y = d.loc[~hold, c].values, d.price[~hold].values
mk = lambda g: make_pipeline(StandardScaler(), PolynomialFeatures(g), Ridge())
cv = []
for g in 1, 2, 3:
    s = []
    for train, test in KFold(4).split(X):
        s.append(mk(g).fit(X[train], y[train]).score(X[test], y[test]))
    cv.append(np.mean(s))
print(mk(int(np.argmax(cv)) + 1).fit(X, y).score(d.loc[hold, c].values, d.price[hold]))
