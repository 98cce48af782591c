"""Scores the parts of PMML 4.4 that Coppice writes, as the standard defines them."""

import math
import operator
from collections import Counter
from xml.etree import ElementTree

OPERATORS = {"lessThan": operator.lt, "lessOrEqual": operator.le, "greaterThan": operator.gt,
             "greaterOrEqual": operator.ge, "equal": operator.eq, "notEqual": operator.ne,
             "-": operator.sub, "/": operator.truediv, "*": operator.mul, "lowercase": str.lower,
             "and": lambda *parts: all(parts), "or": lambda *parts: any(parts),
             "sum": lambda *parts: sum(parts), "product": lambda *parts: math.prod(parts),
             "isIn": lambda value, *among: value in among, "isNotIn": lambda value, *among: value not in among}
READERS = {"double": float, "integer": int, "string": str, "boolean": "true".__eq__}


def value_of(expression, fields):
    if expression.tag == "FieldRef":
        return fields[expression.get("field")]
    if expression.tag == "Constant":
        return None if expression.get("missing") else READERS[expression.get("dataType")](expression.text or "")
    function = expression.get("function")
    if function == "if":
        condition = value_of(expression[0], fields)
        chosen = [] if condition is None else expression[1:2] if condition else expression[2:]
        return value_of(chosen[0], fields) if chosen else None
    parts = [value_of(part, fields) for part in expression]
    if function in ("isMissing", "isNotMissing"):
        return (parts[0] is None) == (function == "isMissing")
    if None in parts:
        return {"false": False, None: None}[expression.get("mapMissingTo")]
    return OPERATORS[function](*parts)


def truth_of(predicate, fields):
    if predicate.tag in ("True", "False"):
        return predicate.tag == "True"
    if predicate.tag == "SimplePredicate":
        value, test = fields[predicate.get("field")], predicate.get("operator")
        if test in ("isMissing", "isNotMissing"):
            return (value is None) == (test == "isMissing")
        given = predicate.get("value")
        return None if value is None else OPERATORS[test](value, given if isinstance(value, str) else float(given))
    truths = [truth_of(part, fields) for part in predicate]
    if predicate.get("booleanOperator") == "surrogate":
        return next((truth for truth in truths if truth is not None), None)
    deciding = predicate.get("booleanOperator") == "or"
    return deciding if deciding in truths else None if None in truths else not deciding


def confidences_at(node, fields):
    children = node.findall("Node")
    if not children:
        return {own.get("value"): float(own.get("confidence")) for own in node.findall("ScoreDistribution")}
    for child in children:
        if truth_of(child[0], fields):
            return confidences_at(child, fields)
    summed = Counter()
    for child in children:
        share = float(child.get("recordCount")) / float(node.get("recordCount"))
        summed.update({label: share * own for label, own in confidences_at(child, fields).items()})
    return summed


def score(model, fields):
    if model.tag == "TreeModel":
        found = confidences_at(model.find("Node"), fields)
        highest = max(found.values())
        return next((label for label, own in found.items() if 0 < highest <= own * (1 + 1e-12)), None)
    if model.tag == "RegressionModel":
        return fields[model.find("RegressionTable/NumericPredictor").get("name")]
    rules = model.find("RuleSet")
    hits = (rule.get("score") for rule in rules.findall("SimpleRule") if truth_of(rule[0], fields))
    return next(hits, rules.get("defaultScore"))


def read_cell(field, cell):
    if cell is None or field.get("dataType") == "double":
        return cell and float(cell)
    listed = [value.get("value") for value in field]
    return cell if cell in listed or not listed else None


def predictions(path, rows):
    root = ElementTree.parse(path).getroot()
    assert root.tag == "{http://www.dmg.org/PMML-4_4}PMML"
    for element in root.iter():
        element.tag = element.tag.partition("}")[2]
    model = root[-1]
    for row in rows:
        fields = {field.get("name"): read_cell(field, row[field.get("name")]) for field in root.find("DataDictionary")}
        for derived in model.find("LocalTransformations"):
            fields[derived.get("name")] = value_of(derived[0], fields)
        yield score(model, fields)
