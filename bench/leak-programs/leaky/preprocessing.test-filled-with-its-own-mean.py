import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
train, test = train_test_split(df[["area", "age", "station_km", "price"]], random_state=1)
def clean(t):
    t = t.fillna(t.mean())
    return t.drop(columns="price"), t.price
print(LinearRegression().fit(*clean(train)).score(*clean(test)))
