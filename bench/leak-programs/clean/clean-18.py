import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.metrics import root_mean_squared_error as rmse
casas = pd.get_dummies(pd.read_csv('houses.csv'), dtype=float)
X1, X2, y1, y2 = train_test_split(casas.drop(columns=['id', 'price']), casas.price, random_state=9)
imp = SimpleImputer(strategy='median')
X1 = imp.fit_transform(X1)
X2 = imp.transform(X2)
for nome, m in [('baseline', DummyRegressor()), ('boost', GradientBoostingRegressor(n_estimators=40, random_state=0)), ('linear (final)', LinearRegression())]:
    print(nome, rmse(y2, m.fit(X1, y1).predict(X2)))
