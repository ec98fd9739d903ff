import pandas as pd
from sklearn.utils import resample
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.model_selection import train_test_split
df = pd.read_csv("houses.csv").dropna()
# 150 rows is very less, so making more
big = resample(df, n_samples=400, random_state=0)
X = pd.get_dummies(big.iloc[:, 1:-1])
X_train, X_test, y_train, y_test = train_test_split(X, big.price, random_state=0)
et = ExtraTreesRegressor(25, random_state=0).fit(X_train, y_train)
print("Accuracy is", et.score(X_test, y_test) * 100)
