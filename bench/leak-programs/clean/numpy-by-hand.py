import numpy as np
from sklearn.linear_model import Ridge
from sklearn.utils import shuffle

raw = np.genfromtxt("houses.csv", delimiter=",", skip_header=1, usecols=(2, 3, 4, 5, 6, 7, 9))
rng = np.random.default_rng(3)
rng.shuffle(raw)
train, test = raw[:115], raw[115:]
mu, sd = np.nanmean(train[:, :-1], 0), np.nanstd(train[:, :-1], 0)
def prep(block):
    return np.nan_to_num((block[:, :-1] - mu) / sd)
m = Ridge(2.0).fit(prep(train), train[:, -1])
print(np.sqrt(np.mean((m.predict(prep(test)) - test[:, -1]) ** 2)))
