import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

df = pd.read_csv("houses.csv")
x, y = df[["area"]].values, df.price.values
x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=1 / 3, random_state=0)
reg = LinearRegression().fit(x_train, y_train)
print(r2_score(y_test, reg.predict(x_test)))
grid = np.linspace(x.min(), x.max(), 100).reshape(-1, 1)
plt.scatter(x_test, y_test); plt.plot(grid, reg.predict(grid)); plt.plot(x, reg.predict(x)); plt.show()
