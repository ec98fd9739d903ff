import pandas as pd
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
test, train = df[df.id % 5 == 0], df[df.id % 5 != 0]
f = ["area", "rooms", "lot", "noise_db"]
lo, hi = train[f].quantile(0.02), train[f].quantile(0.98)
print(LinearRegression().fit(train[f].clip(lo, hi, axis=1), train.price).score(test[f].clip(lo, hi, axis=1), test.price))
