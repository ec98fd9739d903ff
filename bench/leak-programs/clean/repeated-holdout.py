import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

df = pd.read_csv("houses.csv")
X, y = df[["area", "age", "station_km", "rooms"]], df.price
scores = []
for seed in range(6):
    a, b, c, d = train_test_split(X, y, random_state=seed)
    scores.append(make_pipeline(SimpleImputer(), Ridge()).fit(a, c).score(b, d))
print(np.mean(scores), np.std(scores))
