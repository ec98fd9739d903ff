import pandas as pd
from sklearn.linear_model import HuberRegressor
from sklearn.model_selection import train_test_split
class Prep:
    def fit(self, t):
        self.rate = (t.price / t.area).groupby(t.district).mean()
        self.fill = t[['age', 'station_km']].mean()
        return self
    def apply(self, t):
        o = t[['age', 'station_km']].fillna(self.fill)
        o['guess'] = t.district.map(self.rate) * t.area
        return o
tr, te = train_test_split(pd.read_csv('houses.csv'), random_state=21)
p = Prep().fit(tr)
m = HuberRegressor(max_iter=500).fit(p.apply(tr), tr.price)
print(f'R2 = {m.score(p.apply(te), te.price):.3f}')
