import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv").dropna()
a, b, c, d = train_test_split(df[["area", "age", "lot"]], df.price, random_state=0)
line = LinearRegression().fit(a, c)
forest = RandomForestRegressor(15).fit(a, c)
if line.score(b, d) > forest.score(b, d):
    print("line", mean_absolute_error(d, line.predict(b)))
else:
    print("forest", mean_absolute_error(d, forest.predict(b)))
