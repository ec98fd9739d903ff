import pandas as pd
import matplotlib.pyplot as plt
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPRegressor

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
X_train, X_test = X_train.fillna(X_train.median()), X_test.fillna(X_train.median())
net = make_pipeline(StandardScaler(), MLPRegressor((16,), max_iter=300, early_stopping=True))
t = TransformedTargetRegressor(net, transformer=StandardScaler()).fit(X_train, y_train)
print(t.score(X_test, y_test)); plt.plot(t.regressor_[-1].loss_curve_)
