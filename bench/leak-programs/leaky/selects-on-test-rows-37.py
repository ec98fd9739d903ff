import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
df = pd.get_dummies(pd.read_csv('houses.csv')).fillna(0)
X_train, X_val, y_train, y_val = train_test_split(df.drop(columns=['id','price']), df.price, random_state=13)
best, best_model = -9, None
for alpha in [0.01, 0.1, 1, 3, 10, 100]:
    r = Ridge(alpha).fit(X_train, y_train)
    s = r.score(X_val, y_val)
    print(alpha, s)
    if s > best:
        best, best_model = s, r
print('final score', best_model.score(X_val, y_val))
