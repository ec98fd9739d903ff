import pandas as pd
from scipy.stats import loguniform
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet
from sklearn.model_selection import RandomizedSearchCV, ShuffleSplit
from sklearn.pipeline import Pipeline
T = pd.get_dummies(pd.read_csv("houses.csv", index_col=0))
X, y = T.drop(columns="price"), T.price
i, j = next(ShuffleSplit(1, test_size=.25, random_state=0).split(X))
P = Pipeline([("i", SimpleImputer()), ("k", SelectKBest(f_regression)), ("m", ElasticNet())])
S = RandomizedSearchCV(P, {"k__k": [4, 8, 12], "m__alpha": loguniform(.001, 1)}, n_iter=4, cv=3, random_state=0)
S.fit(X.iloc[i], y.iloc[i])
print(S.score(X.iloc[j], y.iloc[j]))
