import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.impute import SimpleImputer

df = pd.read_csv("houses.csv")
q1, q3 = df[["area", "lot", "price"]].quantile(0.25), df[["area", "lot", "price"]].quantile(0.75)
part = df[["area", "lot", "price"]]
df = df[~((part < q1 - 1.5 * (q3 - q1)) | (part > q3 + 1.5 * (q3 - q1))).any(axis=1)]
X = SimpleImputer(strategy="median").fit_transform(df[["area", "lot", "age", "station_km"]])
a, b, c, d = train_test_split(X, df.price, random_state=10)
print(LinearRegression().fit(a, c).score(b, d))
