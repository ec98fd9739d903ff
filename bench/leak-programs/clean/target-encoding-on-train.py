import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv")
train = df.sample(frac=0.8, random_state=9)
test = df.drop(train.index)
means, ages = train.groupby("district").price.mean(), train.groupby("district").age.median()
def features(t):
    return pd.DataFrame({"d": t.district.map(means), "a": np.log(t.area), "age": t.age.fillna(t.district.map(ages)), "g": t.garage.fillna(train.garage.mode()[0]) == "yes"})
rf = RandomForestRegressor(25, random_state=0).fit(features(train), train.price)
print(rf.score(features(test), test.price))
