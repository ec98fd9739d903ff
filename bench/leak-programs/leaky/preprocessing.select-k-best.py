import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.feature_selection import SelectKBest, f_regression

df = pd.read_csv("houses.csv").dropna()
X = df.select_dtypes("number").drop(columns=["price", "id"])
X = SelectKBest(f_regression, k=3).fit_transform(X, df.price)
a, b, c, d = train_test_split(X, df.price, random_state=3)
print(make_pipeline(StandardScaler(), Ridge()).fit(a, c).score(b, d))
