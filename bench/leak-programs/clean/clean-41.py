import pandas as pd, matplotlib.pyplot as plt
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import learning_curve, train_test_split
d = pd.read_csv('houses.csv').dropna(subset=['age', 'station_km'])
X = d[['area', 'age', 'station_km', 'lot']]
X0, X1, y0, y1 = train_test_split(X, d.price, random_state=31)
n, a, b = learning_curve(LinearRegression(), X0, y0, cv=3, train_sizes=[.4, .7, 1.])
plt.plot(n, a.mean(1), n, b.mean(1))
m = LinearRegression().fit(X0, y0)
print(permutation_importance(m, X1, y1, n_repeats=2, random_state=0).importances_mean)
print('wynik', m.score(X1, y1))
