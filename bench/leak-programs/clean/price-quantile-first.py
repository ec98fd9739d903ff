import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import ElasticNet
from sklearn.metrics import mean_absolute_error

df = pd.read_csv("houses.csv")
df = df[df.price < df.price.quantile(0.98)]
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
print(mean_absolute_error(y_test, np.expm1(ElasticNet(0.01).fit(X_train, np.log1p(y_train)).predict(X_test))))
