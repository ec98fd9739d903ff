import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
noisy = X_train.astype(float) * np.random.normal(1, 0.02, X_train.shape)
print(KNeighborsRegressor().fit(np.vstack([X_train, noisy]), np.r_[y_train, y_train]).score(X_test.values, y_test))
