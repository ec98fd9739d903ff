import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.linear_model import Ridge
from sklearn.preprocessing import OneHotEncoder, RobustScaler
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.compose import ColumnTransformer

df = pd.read_csv("houses.csv")
X, y = df.drop(columns=["id", "price"]), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
prep = ColumnTransformer([("n", make_pipeline(SimpleImputer(), RobustScaler()), ["area", "age", "lot"]), ("c", OneHotEncoder(), ["district"])])
prep.fit(X)
g = GridSearchCV(Ridge(), {"alpha": [0.1, 1, 10]}, cv=3).fit(prep.transform(X_train), y_train)
print(g.score(prep.transform(X_test), y_test))
