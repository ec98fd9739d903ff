import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeRegressor
h = pd.get_dummies(pd.read_csv("houses.csv").drop(columns="id")).sample(frac=1, random_state=3)
train, val, test = h.iloc[:90], h.iloc[90:120], h.iloc[120:]
def xy(t):
    return t.drop(columns="price").fillna(0), t["price"]
scores = {}
for d in (2, 3, 4, 6, 9):
    scores[d] = DecisionTreeRegressor(max_depth=d, random_state=0).fit(*xy(train)).score(*xy(val))
d = max(scores, key=scores.get)
tree = DecisionTreeRegressor(max_depth=d, random_state=0).fit(*xy(pd.concat([train, val])))
print(scores)
print("test:", tree.score(*xy(test)))
