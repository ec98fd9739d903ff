import pandas as pd
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
df = pd.read_csv('houses.csv').dropna()
P = PolynomialFeatures(2, include_bias=False).fit_transform(df.loc[:, 'area':'noise_db'])
print(P.shape)  # too many!!
P = SelectKBest(f_regression, k=9).fit_transform(P, df.price)
p1, p2, t1, t2 = train_test_split(P, df.price, random_state=14)
print(LinearRegression().fit(p1, t1).score(p2, t2))
