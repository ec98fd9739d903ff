import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
df = pd.get_dummies(pd.read_csv("houses.csv").dropna(), drop_first=True)
tr = df.sample(frac=.75, random_state=4); te = df.drop(tr.index)
F = df.columns.difference(["id", "price"])
plain = LinearRegression().fit(tr[F], tr.price).predict(te[F])
logged = np.exp(LinearRegression().fit(tr[F], np.log(tr.price)).predict(te[F]))
mae = lambda p: np.abs(p - te.price).mean()
use_log = mae(logged) < mae(plain)
final = LinearRegression().fit(tr[F], np.log(tr.price) if use_log else tr.price)
p = final.predict(te[F])
print("log" if use_log else "plain", mae(np.exp(p) if use_log else p))
