import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression

df = pd.get_dummies(pd.read_csv("houses.csv").dropna(), dtype=int)
corr = df.corr()["price"].abs().sort_values(ascending=False)
best = corr.index[1:6]
X_train, X_test, y_train, y_test = train_test_split(df[best], df.price, random_state=2)
print(LinearRegression().fit(X_train, y_train).score(X_test, y_test))
