import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

df = pd.read_csv("houses.csv").dropna()
df["log_area"], df["old"] = np.log(df.area), pd.cut(df.age, [-1, 20, 50, 200], labels=False)
df["km"] = np.sqrt(df.station_km)
held = df.district == "Orchard"
f = ["log_area", "old", "km"]
m = LinearRegression().fit(df.loc[~held, f], df.price[~held])
print(mean_absolute_error(df.price[held], m.predict(df.loc[held, f])))
