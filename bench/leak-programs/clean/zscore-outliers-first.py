import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.metrics import r2_score
from sklearn.svm import SVR

from scipy import stats
df = pd.read_csv("houses.csv").dropna()
df = df[(np.abs(stats.zscore(df[["area", "lot", "price", "noise_db"]])) < 2.5).all(axis=1)]
X = df[["area", "age", "lot", "station_km"]]
a, b, c, d = train_test_split(X, df.price, random_state=11)
s = MinMaxScaler()
reg = SVR(C=300).fit(s.fit_transform(a), c)
print(r2_score(d, reg.predict(s.transform(b))))
