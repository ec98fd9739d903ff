import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVR

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
Xs = StandardScaler().fit_transform(X)
a, b, c, d = train_test_split(Xs, y, random_state=1)
print("the wrong way", SVR(C=100).fit(a, c).score(b, d))
a, b, c, d = train_test_split(X, y, random_state=1)
print("the right way", make_pipeline(StandardScaler(), SVR(C=100)).fit(a, c).score(b, d))
