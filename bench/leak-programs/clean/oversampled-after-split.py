import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ConfusionMatrixDisplay, classification_report
from sklearn.utils import resample

df = pd.read_csv("houses.csv").dropna()
df["dear"] = (df.price > 350).astype(int)
f = ["area", "rooms", "age", "station_km"]
train, test = train_test_split(df, stratify=df.dear, test_size=0.3)
big = pd.concat([train[train.dear == 0], resample(train[train.dear == 1], n_samples=(train.dear == 0).sum())])
clf = LogisticRegression(max_iter=500).fit(big[f], big.dear)
print(classification_report(test.dear, clf.predict(test[f])))
ConfusionMatrixDisplay.from_estimator(clf, test[f], test.dear)
print(clf.score(train[f], train.dear))
