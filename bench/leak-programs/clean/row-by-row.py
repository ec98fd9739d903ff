import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
m = LinearRegression().fit(X_train, y_train)
errors = [m.predict(X_test.iloc[[i]])[0] - y_test.iloc[i] for i in range(len(X_test))]
print(np.abs(errors).mean())
