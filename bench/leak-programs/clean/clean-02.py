import pandas as pd
from sklearn.compose import make_column_transformer, make_column_selector as sel
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

def main():
    X = pd.read_csv("houses.csv", index_col="id")
    y = X.pop("price")
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=4)
    prep = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), sel(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore"), ["district", "garage"]))
    gs = GridSearchCV(make_pipeline(prep, Ridge()), {"ridge__alpha": [.1, 1, 10]}, cv=4)
    gs.fit(X_train, y_train)
    print(gs.best_params_, gs.score(X_test, y_test))

if __name__ == "__main__":
    main()
