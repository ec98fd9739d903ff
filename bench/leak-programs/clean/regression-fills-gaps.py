import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression, Ridge

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=df.district, test_size=0.3)
known = X_train.age.notna()
guess = LinearRegression().fit(X_train.loc[known, ["area", "lot"]], X_train.age[known])
for part in (X_train, X_test):
    part["age"] = part.age.fillna(pd.Series(guess.predict(part[["area", "lot"]]), part.index))
    part["station_km"] = part.station_km.fillna(X_train.station_km.mean())
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
