import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import OrdinalEncoder
from sklearn.ensemble import RandomForestRegressor

df = pd.read_csv("houses.csv")
df[["district"]] = OrdinalEncoder().fit_transform(df[["district"]])
df["garage"] = df.garage.astype("category").cat.codes
df["age_missing"] = df.age.isna()
X, y = df.drop(columns=["id", "price"]).fillna(0), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(RandomForestRegressor(n_jobs=-1, oob_score=True).fit(X_train, y_train).score(X_test, y_test))
