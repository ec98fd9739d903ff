import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.cluster import KMeans

df = pd.read_csv("houses.csv")
df = df.dropna()
df["zone"] = KMeans(4, n_init=2, random_state=0).fit_predict(df[["area", "station_km"]])
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(GradientBoostingRegressor().fit(X_train, y_train).score(X_test, y_test))
