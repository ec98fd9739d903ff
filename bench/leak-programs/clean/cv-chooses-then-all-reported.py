import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.neighbors import KNeighborsRegressor
from sklearn.dummy import DummyRegressor

df = pd.read_csv("houses.csv").dropna()
X_train, X_test, y_train, y_test = train_test_split(df[["area", "age", "rooms", "station_km", "lot"]], df.price, random_state=6)
models = [DummyRegressor(), Ridge(), Lasso(), KNeighborsRegressor()]
cv = [cross_val_score(m, X_train, y_train, cv=3).mean() for m in models]
for m, s in zip(models, cv):
    print(m, s, m.fit(X_train, y_train).score(X_test, y_test))
best = models[int(np.argmax(cv))]
print("final", mean_squared_error(y_test, best.predict(X_test)))
