import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import LabelEncoder
from sklearn.metrics import mean_absolute_error
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

df = pd.read_csv("houses.csv").dropna()
df["district"] = LabelEncoder().fit_transform(df.district)
df["garage"] = df.garage.map({"yes": 1, "no": 0})
X_train, X_test, y_train, y_test = train_test_split(df.iloc[:, 1:-1], df.price, random_state=2)
models = {"ols": LinearRegression(), "tree": DecisionTreeRegressor(max_depth=4), "forest": RandomForestRegressor(20)}
res = {n: m.fit(X_train, y_train).score(X_test, y_test) for n, m in models.items()}
for n in sorted(res, key=res.get):
    print(n, res[n], mean_absolute_error(y_test, models[n].predict(X_test)))
print("best:", max(res, key=res.get))
