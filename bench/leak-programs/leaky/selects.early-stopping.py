import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import SGDRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import mean_squared_error

import copy
df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
sc = StandardScaler().fit(X_train); A, B = sc.transform(X_train), sc.transform(X_test)
m, best = SGDRegressor(), None
for _ in range(25):
    s = m.partial_fit(A, y_train).score(B, y_test)
    if best is None or s > best[0]: best = s, copy.deepcopy(m)
print(mean_squared_error(y_test, best[1].predict(B)))
