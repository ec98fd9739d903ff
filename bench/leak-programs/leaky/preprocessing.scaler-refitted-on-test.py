import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import r2_score
from sklearn.svm import SVR

df = pd.read_csv("houses.csv").dropna()
X_train, X_test, y_train, y_test = train_test_split(df[["area", "age", "lot"]], df.price, test_size=0.2)
sc = StandardScaler()
X_train = sc.fit_transform(X_train)
X_test = sc.fit_transform(X_test)
print(r2_score(y_test, SVR(C=100).fit(X_train, y_train).predict(X_test)))
