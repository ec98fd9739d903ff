import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

df = pd.read_csv("houses.csv").dropna()
X, y = df[["area", "age", "station_km", "lot"]], df.price
Xr, Xt, yr, yt = train_test_split(X, y, test_size=0.2, random_state=0)
Xa, Xv, ya, yv = train_test_split(Xr, yr, test_size=0.25, random_state=0)
rows = []
for depth in range(1, 7):
    t = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(Xa, ya)
    rows.append((t.score(Xv, yv), depth, t.score(Xt, yt)))
print(pd.DataFrame(rows))
final = DecisionTreeRegressor(max_depth=max(rows)[1], random_state=0).fit(Xr, yr)
print(final.score(Xt, yt), final.score(Xv, yv))
