import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

df = pd.read_csv("houses.csv").dropna()
df["district"] = df.district.map(df.district.value_counts(normalize=True))
a, b, c, d = train_test_split(df[["area", "age", "district"]], df.price, random_state=5)
print(DecisionTreeRegressor(max_depth=4).fit(a, c).score(b, d))
