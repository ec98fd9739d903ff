import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Lasso

df = pd.read_csv("houses.csv").ffill()
a, b, c, d = train_test_split(df[["area", "age", "station_km"]], df.price, random_state=5)
print(Lasso().fit(a, c).score(b, d))
