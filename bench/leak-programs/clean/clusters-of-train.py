import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor
from sklearn.cluster import KMeans

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
km = KMeans(3, n_init=2, random_state=0).fit(X_train[["area", "age"]])
for part in (X_train, X_test):
    part["cluster"] = km.predict(part[["area", "age"]])
print(DecisionTreeRegressor(min_samples_leaf=5).fit(X_train, y_train).score(X_test, y_test))
