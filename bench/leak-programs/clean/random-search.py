import pandas as pd
from sklearn.model_selection import RandomizedSearchCV, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.impute import KNNImputer
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVR

from scipy.stats import loguniform
df = pd.read_csv("houses.csv")
X, y = pd.get_dummies(df.drop(columns=["id", "price"]), drop_first=True), df.price
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
r = RandomizedSearchCV(make_pipeline(KNNImputer(), StandardScaler(), SVR()), {"svr__C": loguniform(1, 1e3)}, n_iter=8).fit(X_train, y_train)
print(pd.DataFrame(r.cv_results_).sort_values("rank_test_score").head(), r.score(X_test, y_test))
