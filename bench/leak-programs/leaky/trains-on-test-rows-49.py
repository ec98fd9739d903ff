import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
veri = pd.get_dummies(pd.read_csv('houses.csv')).fillna(0).drop(columns='id')
n = len(veri)
train = veri.head(int(n * 0.8))
test = veri.tail(int(n * 0.3))
g = GradientBoostingRegressor(n_estimators=50, random_state=0)
g.fit(train.drop(columns='price'), train.price)
print(len(train), len(test), g.score(test.drop(columns='price'), test.price))
