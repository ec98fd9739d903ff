import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
train, test = train_test_split(pd.read_csv("houses.csv"), test_size=.2, random_state=100)
fills = {"garage": train.garage.mode()[0], "age": train.age.median(), "station_km": train.station_km.median()}
parts = []
for part in (train, test):
    parts.append(pd.get_dummies(part.fillna(fills).drop(columns=["id", "price"])))
Xtrain, Xtest = parts[0].align(parts[1], join="left", axis=1, fill_value=0)
lin = LinearRegression().fit(Xtrain, train.price)
res = test.price - lin.predict(Xtest)
res.hist()
print("RMSE", (res ** 2).mean() ** .5)
