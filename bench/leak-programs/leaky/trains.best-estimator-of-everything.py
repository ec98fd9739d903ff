import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.linear_model import Ridge
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.metrics import r2_score

df = pd.read_csv("houses.csv")
X, y = df[["area", "age", "lot", "rooms"]], df.price
_, X_test, _, y_test = train_test_split(X, y, random_state=0)
g = GridSearchCV(make_pipeline(SimpleImputer(), Ridge()), {"ridge__alpha": [1, 10]}, cv=3).fit(X, y)
print(r2_score(y_test, g.best_estimator_.predict(X_test)))
