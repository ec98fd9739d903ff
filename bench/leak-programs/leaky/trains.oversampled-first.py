import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv").dropna()
extra = df[df.price > 350].sample(60, replace=True, random_state=0)
extra["area"] += np.random.normal(0, 1, 60)
df = pd.concat([df, extra], ignore_index=True)
a, b, c, d = train_test_split(df[["area", "age", "lot"]], df.price, random_state=0)
print(RandomForestRegressor(15).fit(a, c).score(b, d))
