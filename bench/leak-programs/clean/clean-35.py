import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.preprocessing import TargetEncoder
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.ensemble import VotingRegressor
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeRegressor
from sklearn.model_selection import train_test_split
SEED = 2024
df = pd.read_csv("houses.csv")
tr, te = train_test_split(df, random_state=SEED)
model = Pipeline([
    ("prep", ColumnTransformer([("te", TargetEncoder(target_type="continuous"), ["district"]), ("num", SimpleImputer(), ["area", "age", "station_km"])])),
    ("vote", VotingRegressor([("r", Ridge()), ("t", DecisionTreeRegressor(max_depth=4, random_state=SEED))]))])
model.fit(tr, tr.price)
print("=== RESULT ===", model.score(te, te.price))
