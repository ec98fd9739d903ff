import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.metrics import mean_absolute_error

import joblib
df = pd.read_csv("houses.csv")
X, y = df[["area", "rooms", "age", "station_km"]], np.log(df.price)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=5)
pipe = make_pipeline(SimpleImputer(), StandardScaler(), RidgeCV(np.logspace(-2, 2, 9))).fit(X_train, y_train)
print(mean_absolute_error(np.exp(y_test), np.exp(pipe.predict(X_test))))
pipe.fit(X, y)
print(pipe.score(X, y), np.exp(pipe.predict(X_test))[:5])
joblib.dump(pipe, "model.pkl")
print(joblib.load("model.pkl").predict(pd.DataFrame([[100, 3, 20, 2.0]], columns=X.columns)))
