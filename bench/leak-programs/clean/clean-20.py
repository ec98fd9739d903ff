import pandas as pd
import matplotlib.pyplot as plt
from sklearn.linear_model import LassoCV
sales = pd.read_csv("houses.csv")
sales[["area", "lot"]].hist()
plt.show()
sales = sales.sample(frac=1, random_state=8).reset_index(drop=True)
X = sales.loc[:, "area":"noise_db"]
known = X.loc[:109]
X = X.clip(known.quantile(.02), known.quantile(.98), axis=1).fillna(known.median())
model = LassoCV(cv=3).fit(X.loc[:109], sales.price.loc[:109])
print("Held-out R^2:", model.score(X.loc[110:], sales.price.loc[110:]))
