import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
sc = MinMaxScaler().fit(pd.concat([X_train, X_test]))
print(SVR(C=200).fit(sc.transform(X_train), y_train).score(sc.transform(X_test), y_test))
