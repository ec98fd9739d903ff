import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

df = pd.read_csv("houses.csv").dropna()
for c in ["area", "lot"]:
    df[c] = df[c].clip(df[c].quantile(0.05), df[c].quantile(0.95))
a, b, c, d = train_test_split(df[["area", "age", "lot"]], df.price, stratify=pd.qcut(df.price, 3))
print(mean_absolute_error(d, LinearRegression().fit(a, c).predict(b)))
