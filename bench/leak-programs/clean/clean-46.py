import pandas
import sklearn.linear_model
f = pandas.read_csv("houses.csv")
print(f.describe())
print("average price", f["price"].mean())
x = []
y = []
for i, row in f.iterrows():
    x.append([row["area"], row["rooms"], row["lot"], 1 if row["district"] == "Harbour" else 0])
    y.append(row["price"])
m = sklearn.linear_model.LinearRegression()
m.fit(x[:100], y[:100])
print("my score is", m.score(x[100:], y[100:]))
