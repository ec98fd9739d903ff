import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv").drop(columns="id")
train, test = train_test_split(df, random_state=14)
fill = {"age": train.age.mean(), "station_km": train.station_km.mean(), "garage": "no"}
A = pd.get_dummies(train.fillna(fill), drop_first=True)
B = pd.get_dummies(test.fillna(fill), drop_first=True).reindex(columns=A.columns, fill_value=0)
keep = A.corr().price.abs().nlargest(6).index.drop("price")
print(LinearRegression().fit(A[keep], A.price).score(B[keep], B.price))
