from sklearn.linear_model import LinearRegression
from sklearn.utils import shuffle

import csv, random
rows = [r for r in csv.DictReader(open("houses.csv")) if r["age"] and r["station_km"]]
random.seed(4); random.shuffle(rows)
X = [[float(r["area"]) / 100, int(r["age"]) / 10, int(r["lot"]) / 1000, r["district"] == "Harbour"] for r in rows]
y = [float(r["price"]) for r in rows]
cut = int(0.8 * len(X))
model = LinearRegression().fit(X[:cut], y[:cut])
print(sum(abs(p - t) for p, t in zip(model.predict(X[cut:]), y[cut:])) / len(y[cut:]))
