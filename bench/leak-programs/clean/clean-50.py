import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
rng = np.random.RandomState(5)
df = pd.read_csv("houses.csv").select_dtypes("number").drop(columns="id")
mask = rng.rand(len(df)) < .78
train, test = df[mask], df[~mask]
jitter = train.copy()
jitter["area"] += rng.normal(0, 2, len(jitter))
train = pd.concat([train, jitter])
f = RandomForestRegressor(20, random_state=0).fit(train.iloc[:, :-1], train.price)
print("test r2:", round(f.score(test.iloc[:, :-1], test.price), 2))
