import pandas as pd
from sklearn.feature_selection import RFECV
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
df = pd.get_dummies(pd.read_csv("houses.csv").dropna().set_index("id"))
X_train, X_test, y_train, y_test = train_test_split(df.drop(columns="price"), df.price, random_state=55)
scaler = StandardScaler()
X_train = scaler.fit_transform(X_train)
keep = RFECV(Ridge(), step=2, cv=3).fit(X_train, y_train).support_
final = Ridge().fit(X_train[:, keep], y_train)
print(keep.sum(), "features, R2", final.score(scaler.transform(X_test)[:, keep], y_test))
