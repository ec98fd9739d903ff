import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.utils import shuffle

df = pd.read_csv("houses.csv")
df = df.dropna()
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
i = shuffle(np.arange(len(X)), random_state=1)
tr, va, te = np.split(i, [75, 100])
X, y = X.values.astype(float), y.values
def make(d): return make_pipeline(PolynomialFeatures(d), StandardScaler(), Ridge(3))
d = max((1, 2, 3), key=lambda d: make(d).fit(X[tr], y[tr]).score(X[va], y[va]))
both = np.r_[tr, va]
print(make(d).fit(X[both], y[both]).score(X[te], y[te]))
