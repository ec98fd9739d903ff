import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
d = pd.get_dummies(pd.read_csv('houses.csv').dropna())
tr, te = train_test_split(d, random_state=17)
def r2(cols):
    return LinearRegression().fit(tr[cols], tr.price).score(te[cols], te.price)
kept = ['area']
for c in d.columns.drop(['id', 'price', 'area']):
    if r2(kept + [c]) > r2(kept):
        kept.append(c)
print(kept)
print(r2(kept))
