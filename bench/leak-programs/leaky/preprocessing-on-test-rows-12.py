import pandas as pd
from sklearn import preprocessing, model_selection, svm, metrics
data = pd.read_csv('houses.csv').dropna()
print(data.shape)
feat = data[['area', 'rooms', 'age', 'lot', 'station_km']]
feat = preprocessing.StandardScaler().fit_transform(feat)
xtr, xte, ytr, yte = model_selection.train_test_split(feat, data.price, random_state=11)
reg = svm.SVR(C=200)
reg.fit(xtr, ytr)
print(metrics.r2_score(yte, reg.predict(xte)))
