import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from sklearn.model_selection import KFold, train_test_split
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

def load():
    t = pd.read_csv("data/houses.csv", index_col="id").dropna()
    return t[["area", "age", "station_km"]].to_numpy(), t["price"].to_numpy()

def expand(X, d):
    return np.hstack([X ** p for p in range(1, d + 1)])

def fit_and_score(Xa, ya, Xb, yb, d):
    A, B = expand(Xa, d), expand(Xb, d)
    m, s = A.mean(0), A.std(0)
    return mean_squared_error(yb, Ridge(1).fit((A - m) / s, ya).predict((B - m) / s))

def main():
    X, y = load()
    Xtr, Xte, ytr, yte = train_test_split(X, y, test_size=0.2, random_state=0)
    cv = [np.mean([fit_and_score(Xtr[a], ytr[a], Xtr[b], ytr[b], d) for a, b in KFold(4).split(Xtr)]) for d in (1, 2, 3)]
    plt.plot((1, 2, 3), cv); plt.savefig("cv.png")
    print(fit_and_score(Xtr, ytr, Xte, yte, int(np.argmin(cv)) + 1))

if __name__ == "__main__":
    main()
