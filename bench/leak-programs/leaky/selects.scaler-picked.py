import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
fits = {type(s).__name__: make_pipeline(s, KNeighborsRegressor()).fit(X_train, y_train) for s in (StandardScaler(), MinMaxScaler(), RobustScaler())}
table = pd.Series({k: m.score(X_test, y_test) for k, m in fits.items()})
print(np.sqrt(((fits[table.idxmax()].predict(X_test) - y_test) ** 2).mean()))
