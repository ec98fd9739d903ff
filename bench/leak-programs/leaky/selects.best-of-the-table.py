import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.tree import DecisionTreeRegressor
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv").dropna()
X_train, X_test, y_train, y_test = train_test_split(df[["area", "age", "station_km"]], df.price, random_state=1)
preds = {type(m).__name__: m.fit(X_train, y_train).predict(X_test) for m in (Ridge(), DecisionTreeRegressor(), KNeighborsRegressor())}
best = max(preds, key=lambda n: r2_score(y_test, preds[n]))
print(best, mean_absolute_error(y_test, preds[best]))
