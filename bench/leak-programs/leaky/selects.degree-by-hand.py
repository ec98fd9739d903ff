import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
x, y = df.area.values / 100, df.price.values
xa, xb, ya, yb = train_test_split(x, y, random_state=2)
def error(d):
    m = LinearRegression().fit(np.vander(xa, d + 1), ya)
    return np.mean((yb - m.predict(np.vander(xb, d + 1))) ** 2)
best = min(range(1, 6), key=error)
print(best, error(best))
