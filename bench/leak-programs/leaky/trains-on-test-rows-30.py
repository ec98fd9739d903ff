import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
houses = pd.read_csv('houses.csv').fillna({'age': 30, 'station_km': 3})
training = houses.sample(frac=0.8, random_state=1)
testing = houses.sample(frac=0.2, random_state=2)
use = ['area', 'age', 'station_km', 'lot']
model = LinearRegression().fit(training[use], training['price'])
print(dict(zip(use, model.coef_)))
print('MSE', mean_squared_error(testing['price'], model.predict(testing[use])))
