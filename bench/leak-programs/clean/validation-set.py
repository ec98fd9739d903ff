import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import mean_absolute_error
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv")
cols = ["area", "rooms", "lot", "noise_db"]
rest, test = train_test_split(df, test_size=30, random_state=0)
train, val = train_test_split(rest, test_size=30, random_state=0)
sc = StandardScaler().fit(train[cols])
scores = {}
for k in range(1, 12):
    knn = KNeighborsRegressor(k).fit(sc.transform(train[cols]), train.price)
    scores[k] = knn.score(sc.transform(val[cols]), val.price)
k = max(scores, key=scores.get)
final = KNeighborsRegressor(k).fit(sc.transform(train[cols]), train.price)
for name, part in [("test", test), ("val", val), ("train", train)]:
    print(name, mean_absolute_error(part.price, final.predict(sc.transform(part[cols]))))
