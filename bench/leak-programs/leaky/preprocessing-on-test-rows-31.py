import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

def prepare(frame):
    """numeric columns, no NaN"""
    x = frame[["area", "age", "station_km", "noise_db"]]
    return x.fillna(x.mean()), frame["price"]

a, b = train_test_split(pd.read_csv("houses.csv"), test_size=.3, random_state=1)
model = Ridge(.5).fit(*prepare(a))
print(model.score(*prepare(b)))
