import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv").dropna()
X, y = df[["area", "age", "station_km"]], df.price
g = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 3, 5, 9]}, cv=3).fit(X, y)
a, b, c, d = train_test_split(X, y, random_state=0)
print(KNeighborsRegressor(**g.best_params_).fit(a, c).score(b, d))
