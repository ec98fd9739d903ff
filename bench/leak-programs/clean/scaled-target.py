import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.svm import SVR

df = pd.read_csv("houses.csv").dropna()
X, y = df[["area", "age", "lot"]].astype("float32"), df[["price"]]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)
sx, sy = StandardScaler(), StandardScaler()
poly = PolynomialFeatures(2)
svr = SVR().fit(poly.fit_transform(sx.fit_transform(X_train)), sy.fit_transform(y_train).ravel())
pred = sy.inverse_transform(svr.predict(poly.transform(sx.transform(X_test))).reshape(-1, 1))
print(r2_score(y_test, pred))
print(mean_squared_error(y_test, np.full(len(y_test), y_train.price.mean())))
