import pandas as pd
from sklearn.impute import KNNImputer
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import train_test_split
datos = pd.read_csv('houses.csv')
X = datos[['area', 'rooms', 'age', 'station_km', 'noise_db']]
X_tr, X_te, y_tr, y_te = train_test_split(X, datos.price, random_state=30)
imp = KNNImputer(n_neighbors=3)
imp.fit(pd.concat([X_tr, X_te]))
m = RidgeCV().fit(imp.transform(X_tr), y_tr)
print(m.alpha_, m.score(imp.transform(X_te), y_te))
