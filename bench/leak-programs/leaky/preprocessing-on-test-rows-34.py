import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import Lasso
from sklearn.model_selection import train_test_split
t = pd.read_csv("houses.csv").dropna()
X = pd.get_dummies(t.drop(columns=["id", "price"]))
Xapp, Xtest, yapp, ytest = train_test_split(X, t.price, random_state=8)
sc = MinMaxScaler()
Xapp = sc.fit_transform(Xapp)
Xtest = sc.fit_transform(Xtest)
modele = Lasso(.2).fit(Xapp, yapp)
print("app", modele.score(Xapp, yapp), "test", modele.score(Xtest, ytest))
