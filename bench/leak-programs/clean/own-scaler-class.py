import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LassoCV

class Prep:
    def fit(self, t):
        self.m, self.s = np.nanmedian(t, 0), np.nanstd(t, 0)
        return self
    def __call__(self, t):
        return np.where(np.isnan(t), 0, (t - self.m) / self.s)
df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X, y = X.to_numpy(float), y.to_numpy()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
prep = Prep().fit(X_train)
print(LassoCV(cv=4).fit(prep(X_train), y_train).score(prep(X_test), y_test))
