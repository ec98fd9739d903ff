import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline

from sklearn.base import BaseEstimator, TransformerMixin
class Ratios(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        self.age_ = X.age.median()
        return self
    def transform(self, X):
        return X.assign(age=X.age.fillna(self.age_), per_room=X.area / X.rooms).fillna(0)
df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(make_pipeline(Ratios(), StandardScaler(), Ridge()).fit(X_train, y_train).score(X_test, y_test))
