import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_absolute_percentage_error
df = pd.read_csv('houses.csv')
df['district'] = df.district.map({'Harbour': 0, 'Hillside': 1, 'Midtown': 2, 'Orchard': 3})
df['garage'] = df.garage.map({'yes': 1, 'no': 0})
old, new = df[df.id <= 115], df[df.id > 115]
forests = [RandomForestRegressor(25, min_samples_leaf=l, oob_score=True, random_state=0).fit(old.iloc[:, 1:-1], old.price) for l in (1, 4)]
forests.sort(key=lambda f: -f.oob_score_)
print('MAPE', mean_absolute_percentage_error(new.price, forests[0].predict(new.iloc[:, 1:-1])))
