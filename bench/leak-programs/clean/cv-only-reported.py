import pandas as pd
from sklearn.model_selection import cross_validate, train_test_split
from sklearn.linear_model import Ridge
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
out = cross_validate(make_pipeline(SimpleImputer(), Ridge()), X, y, cv=5, return_train_score=True)
print(out["test_score"].mean())
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
print(make_pipeline(SimpleImputer(), Ridge()).fit(X_train, y_train).score(X_test, y_test))
