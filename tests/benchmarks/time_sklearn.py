"""Prints scikit-learn's best time for one job: time_sklearn.py {tree,forest,neighbours} TABLE.csv

Nominal columns become integer codes, which costs scikit-learn less than one-hot columns would.
"""

import sys
import time
from collections.abc import Callable
from importlib import import_module

# By name, since they exist only in the peer's environment, where mypy does not look.
pandas, ensemble, model_selection, neighbors, preprocessing, tree = map(import_module, [
    "pandas", "sklearn.ensemble", "sklearn.model_selection", "sklearn.neighbors", "sklearn.preprocessing",
    "sklearn.tree"])

table = pandas.read_csv(sys.argv[2], na_values="?")
for name in table.select_dtypes(exclude="number"):
    table[name] = table[name].astype("category").cat.codes
x, y = table.iloc[:, :-1].to_numpy("float32"), table.iloc[:, -1].to_numpy()
features = x.shape[1].bit_length()  # Weka's default: floor(log2 d) + 1
jobs: dict[str, Callable[[], object]] = {
    "tree": lambda: tree.DecisionTreeClassifier(min_samples_leaf=2).fit(x, y),
    "forest": lambda: ensemble.RandomForestClassifier(100, max_features=features, n_jobs=-1).fit(x, y),
    "neighbours": lambda: model_selection.cross_val_score(
        neighbors.KNeighborsClassifier(1, n_jobs=-1), preprocessing.minmax_scale(x), y, cv=10),
}

times: list[float] = []
while len(times) < 5 and sum(times) < 5:
    start = time.perf_counter()
    jobs[sys.argv[1]]()
    times.append(time.perf_counter() - start)
print(min(times))
