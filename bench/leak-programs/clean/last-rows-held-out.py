import pandas as pd
from sklearn.tree import DecisionTreeRegressor, plot_tree

df = pd.read_csv("houses.csv")
df["garage"] = df.garage.fillna("unknown")
df[["age", "station_km"]] = df[["age", "station_km"]].fillna(-1)
X = pd.get_dummies(df.drop(columns="price"), columns=["district", "garage", "rooms"], dtype=float)
tree = DecisionTreeRegressor(max_depth=3).fit(X[:120], df.price[:120])
print(tree.score(X[120:], df.price[120:]), tree.score(X, df.price))
plot_tree(tree, feature_names=list(X.columns))
