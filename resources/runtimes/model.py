from __future__ import annotations

import math
from bisect import bisect_left
from datetime import datetime, timezone

# The model, as tables. A "first" and a "count" stand for a stretch of another table.
CLASSES: list[str] = []
# name, kind, first label, count, whether letter case is ignored
COLUMNS: list[tuple[str, int, int, int, int]] = []
LABELS: list[str] = []
MISSING_NUMBERS: list[float] = []
NUMBERS: list[float] = []
# Each adds a value after those of the columns: kind, source value, first number, count
FILTERS: list[tuple[int, int, int, int]] = []
# kind, value, whether negated, first number (or the sum), count
TESTS: list[tuple[int, int, int, int, int]] = []
# test, the share that passes if it is unknown, and for distances its weight and its range
TERMS: list[tuple[int, float, float, float]] = []
# value (or -1 for the share that meets the terms), first term, count, coefficient, what stands for a gap
ADDENDS: list[tuple[int, int, int, float, float]] = []
# constant, first addend, count
SUMS: list[tuple[float, int, int]] = []
# kind, first number (or sum), count
ANSWERS: list[tuple[int, int, int]] = []
# In preorder: test, share, whether missing values come here, end of the subtree, answer
NODES: list[tuple[int, float, int, int, int]] = []
# first term, count, end of its exceptions, answer, prediction, rows, right rows, rank by accuracy
RULES: list[tuple[int, int, int, int, float, float, float, int]] = []
# In preorder: kind, first node, rule or number, count, policy, what if no rule fires, end of its members, vote
MODELS: list[tuple[int, int, int, int, int, int, float]] = []

NUMBER, LABEL, DATE = range(3)
BINNED, MAPPED, FILLED, RESCALED = range(4)
RANGE, AMONG, MISSING, REGION, PLANE = range(5)
FIXED, LINEAR, SOFTMAX = range(3)
TREE, RULE_SET, ENSEMBLE = range(3)
FIRST, WIDEST, MOST_ACCURATE, VOTE, AVERAGE, AGREEMENT = range(6)
DEFAULT, NO_ANSWER, NEAREST = range(3)
MEAN, WEIGHTED_VOTE, ONE_PER_CLASS, LEAST_COST, THRESHOLD = range(5)
TIE_MARGIN = 1 + 1e-12
NEGLIGIBLE = 1e-6

_LABEL_PLACES = [{label.casefold() if folds else label: place
                  for place, label in enumerate(LABELS[first:first + count])}
                 for _, _, first, count, folds in COLUMNS]


def predict(row: dict[str, object]) -> str | float | None:
    """The class or the number, or None if the model has no answer. None in the row is a missing value."""
    prediction = _run(0, _values_of(row), max(len(CLASSES), 1))[0]
    if math.isnan(prediction):
        return None
    return CLASSES[int(prediction)] if CLASSES else prediction


def probabilities(row: dict[str, object]) -> dict[str, float]:
    """Each class's probability."""
    return dict(zip(CLASSES, _run(0, _values_of(row), max(len(CLASSES), 1))[1]))


def _read(column: int, cell: object) -> float:
    _, kind, _, _, ignores_case = COLUMNS[column]
    text = "" if cell is None else str(cell)
    if kind == LABEL:
        if isinstance(cell, float) and text not in _LABEL_PLACES[column]:
            text = text.removesuffix(".0")
        return _LABEL_PLACES[column].get(text.casefold() if ignores_case else text, math.nan)
    if not text.lstrip(" +-.")[:1].isdigit():
        return math.nan
    if kind == DATE:
        moment = datetime.fromisoformat(text.replace("Z", "+00:00"))
        return round(1000 * (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp())
    number = float(cell if isinstance(cell, (int, float)) else text)
    return math.nan if number in MISSING_NUMBERS else number


def _values_of(row: dict[str, object]) -> list[float]:
    values = [_read(column, row[name]) for column, (name, *_) in enumerate(COLUMNS)]
    for kind, source, first, count in FILTERS:
        value = values[source]
        if math.isnan(value):
            value = NUMBERS[first] if kind == FILLED else value
        elif kind == BINNED:
            value = bisect_left(NUMBERS, value, first, first + count) - first
        elif kind == MAPPED:
            value = NUMBERS[first + int(value)]
        elif kind == RESCALED:
            value = (value / 2 - NUMBERS[first]) / NUMBERS[first + 1] if NUMBERS[first + 1] else 0
        values.append(value)
    return values


def _is_inside(x: float, y: float, corners: list[float]) -> bool:
    points = list(zip(corners[::2], corners[1::2]))
    inside = False
    for (x0, y0), (x1, y1) in zip(points[:1] if len(points) == 2 else points, points[1:] + points[:1]):
        side = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        if len(points) == 2:
            return side >= 0
        if side == 0 and (x - x0) * (x - x1) <= 0 and (y - y0) * (y - y1) <= 0:
            return True
        inside ^= (y0 > y) != (y1 > y) and (side > 0) == (y1 > y0)
    return inside


def _truth(test: int, values: list[float]) -> bool | None:
    kind, slot, negated, first, count = TESTS[test]
    value = values[slot]
    if kind == PLANE:
        holds = _sum(first, values) <= 0
    elif kind == MISSING:
        holds = math.isnan(value)
    elif math.isnan(value) or (kind == REGION and math.isnan(values[int(NUMBERS[first])])):
        return None
    elif kind == RANGE:
        holds = NUMBERS[first] <= value <= NUMBERS[first + 1]
    elif kind == AMONG:
        holds = value in NUMBERS[first:first + count]
    else:
        holds = _is_inside(value, values[int(NUMBERS[first])], NUMBERS[first + 1:first + count])
    return holds != bool(negated)


def _share(first: int, count: int, values: list[float]) -> float:
    share = 1.0
    for test, if_unknown, _, _ in TERMS[first:first + count]:
        truth = _truth(test, values)
        share *= if_unknown if truth is None else truth
        if not share:
            break
    return share


def _sum(index: int, values: list[float]) -> float:
    total, first, count = SUMS[index]
    for slot, first_term, terms, coefficient, if_missing in ADDENDS[first:first + count]:
        value = _share(first_term, terms, values) if slot < 0 else values[slot]
        total += coefficient * (if_missing if math.isnan(value) else value)
    return total


def _softmax(scores: list[float]) -> list[float]:
    highest = max(scores)
    powers = [math.exp(score - highest) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


def _add_answer(index: int, share: float, values: list[float], answer: list[float]) -> None:
    kind, first, count = ANSWERS[index]
    if kind == FIXED:
        for at in range(first, first + count, 2):
            answer[int(NUMBERS[at])] += share * NUMBERS[at + 1]
        return
    sums = [_sum(each, values) for each in range(first, first + count)]
    for place, own in enumerate(sums if kind == LINEAR else _softmax(sums)):
        answer[place] += share * own


def _siblings(first: int, end: int, ends: list[int]) -> list[int]:
    found = []
    while first < end:
        found.append(first)
        first = ends[first]
    return found


_NODE_ENDS = [node[3] for node in NODES]
_RULE_ENDS = [rule[2] for rule in RULES]
_MODEL_ENDS = [model[5] for model in MODELS]


def _tree_shares(root: int, values: list[float]) -> list[tuple[int, float]]:
    reached, waiting = [], [(root, 1.0)]
    while waiting:
        node, share = waiting.pop()
        children = _siblings(node + 1, _NODE_ENDS[node], _NODE_ENDS)
        for child in children:
            truth = _truth(NODES[child][0], values)
            if truth or (truth is None and NODES[child][2]):
                waiting.append((child, share))
                break
        else:
            waiting += [(child, share * NODES[child][1]) for child in children if NODES[child][1] > 0]
        if not children:
            reached.append((NODES[node][4], share))
    return reached


def _claimant(rule: int, values: list[float]) -> int:
    exception = rule + 1
    while exception < _RULE_ENDS[rule]:
        if _share(RULES[exception][0], RULES[exception][1], values) == 1:
            rule, exception = exception, exception + 1
        else:
            exception = _RULE_ENDS[exception]
    return rule


def _distance(rule: int, values: list[float]) -> float:
    total = 0.0
    first_term, terms = RULES[rule][:2]
    for test, _, gap, span in TERMS[first_term:first_term + terms]:
        kind, slot, _, first, _ = TESTS[test]
        if math.isnan(values[slot]) or (kind < REGION and _truth(test, values)):
            continue
        if span:
            gap *= (values[slot] - NUMBERS[first + (2 if values[slot] < NUMBERS[first] else 3)]) / span
        total += gap * gap
    return total


def _rule_shares(first: int, count: int, conflict: int, unmatched: int, values: list[float]) -> list[tuple[int, float]]:
    otherwise = first + count
    rules = _siblings(first, otherwise, _RULE_ENDS)
    shares = ((rule, _share(RULES[rule][0], RULES[rule][1], values)) for rule in rules)
    fired = [(_claimant(rule, values), share) for rule, share in shares if share > 0]
    if not fired and unmatched == NEAREST:
        distances = [_distance(rule, values) for rule in rules]
        least = min(distances, default=0)
        fired = [(rule, 1.0) for rule, distance in zip(rules, distances) if distance == least]
    if not fired:
        fired = [] if unmatched == NO_ANSWER else [(otherwise, 1.0)]
    elif conflict == FIRST:
        left, taken = 1.0, []
        for rule, share in fired:
            if left > NEGLIGIBLE and share > NEGLIGIBLE:
                taken.append((rule, left * share))
                left -= left * share
        fired = taken + [(otherwise, left)] * (left > NEGLIGIBLE and unmatched == DEFAULT)
    elif conflict == WIDEST:
        fired = [max(fired, key=lambda firing: firing[1] * RULES[firing[0]][6])]
    elif conflict == MOST_ACCURATE:
        fired = [max(fired, key=lambda firing: (firing[1], RULES[firing[0]][7]))]
    elif conflict == VOTE:
        fired = [(rule, share * RULES[rule][5]) for rule, share in fired]
    elif conflict == AGREEMENT and any(RULES[rule][4] != RULES[fired[0][0]][4] for rule, _ in fired):
        fired = []
    total = sum(share for _, share in fired)
    return [(RULES[rule][3], share / total if total > 0 else 1 / len(fired)) for rule, share in fired]


def _combine(model: int, values: list[float], width: int) -> list[float]:
    way = MODELS[model][3]
    answer, total = [0.0] * width, 0.0
    for place, member in enumerate(_siblings(model + 1, _MODEL_ENDS[model], _MODEL_ENDS)):
        prediction, own = _run(member, values, 2 if way == ONE_PER_CLASS else width)
        if math.isnan(prediction):
            continue
        if way == WEIGHTED_VOTE or (MODELS[member][0] == ENSEMBLE and MODELS[member][3] >= LEAST_COST):
            own = [float(label == prediction) for label in range(len(own))]
        if way == ONE_PER_CLASS:
            answer[place] = own[1]
        else:
            answer = [before + MODELS[member][6] * added for before, added in zip(answer, own)]
        total += own[1] if way == ONE_PER_CLASS else 1
    if total <= 0:
        return [0.0 if CLASSES else math.nan] * width
    return _softmax(answer) if way == WEIGHTED_VOTE else [own / total for own in answer]


def _decide(way: int, first: int, answer: list[float]) -> int:
    labels = range(len(answer))
    if way == LEAST_COST:
        losses = [sum(answer[actual] * NUMBERS[first + actual * len(answer) + label] for actual in labels)
                  for label in labels]
    elif answer[int(NUMBERS[first])] >= NUMBERS[first + 1]:
        return int(NUMBERS[first])
    else:
        losses = [2 if label == NUMBERS[first] else 1 - answer[label] for label in labels]
    best = 0
    for label in labels:
        best = label if losses[label] * TIE_MARGIN < losses[best] else best
    return best


def _run(model: int, values: list[float], width: int) -> tuple[float, list[float]]:
    kind, first, count, policy, unmatched, _, _ = MODELS[model]
    if kind == ENSEMBLE:
        answer = _combine(model, values, width)
    else:
        shares = _tree_shares(first, values) if kind == TREE else _rule_shares(first, count, policy, unmatched, values)
        answer = [0.0 if CLASSES or shares else math.nan] * width
        for index, share in shares:
            _add_answer(index, share, values, answer)
    highest = max(answer)
    if not CLASSES or highest <= 0:
        return math.nan if CLASSES else highest, answer
    if kind == ENSEMBLE and policy >= LEAST_COST:
        return _decide(policy, first, answer), answer
    return next(label for label, own in enumerate(answer) if own * TIE_MARGIN >= highest), answer
