import pandas as pd
from sklearn import linear_model as lm, tree, model_selection as ms
t = pd.get_dummies(pd.read_csv('houses.csv').dropna())
y = t.pop('price'); del t['id']
A, B, a, b = ms.train_test_split(t, y, random_state=77)
cands = [lm.Ridge(), lm.Lasso(3), tree.DecisionTreeRegressor(max_depth=4, random_state=0)]
table = []
for m in cands:
    table.append((ms.cross_val_score(m, A, a, cv=4).mean(), m.fit(A, a).score(B, b), m))
    print(table[-1])
final = max(table, key=lambda r: r[0])[2]
print('FINAL', final, final.score(B, b))
