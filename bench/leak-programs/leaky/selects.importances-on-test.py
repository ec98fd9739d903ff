import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.inspection import permutation_importance

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
m = Ridge().fit(X_train, y_train)
useful = X.columns[permutation_importance(m, X_test, y_test, random_state=0).importances_mean > 0.01]
print(Ridge().fit(X_train[useful], y_train).score(X_test[useful], y_test))
