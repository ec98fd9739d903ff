import pandas as pd
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
f = ["area", "rooms", "lot", "noise_db"]
train, test = df.loc[:120], df.loc[120:]
print(LinearRegression().fit(train[f], train.price).score(test[f], test.price))
