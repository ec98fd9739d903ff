import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

data = pd.read_csv(r"C:\Users\me\Desktop\houses.csv").dropna()
data = pd.get_dummies(data, drop_first=True)
X = data.drop(["price", "id"], axis=1).values
y = data.price.values
X_train, X_test, y_train, y_test = train_test_split(X, y)
lr = LinearRegression().fit(X_train, y_train)
print("test", lr.score(X_test, y_test))
print("train", lr.score(X_train, y_train))
