import pandas as pd
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv").dropna()
train, test = df.sample(frac=0.8, random_state=1), df.sample(frac=0.2, random_state=2)
f = ["area", "age", "station_km"]
z = lambda t: (t[f] - train[f].mean()) / train[f].std()
print(LinearRegression().fit(z(train), train.price).score(z(test), test.price))
