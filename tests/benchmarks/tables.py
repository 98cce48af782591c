#!/usr/bin/env python3
"""Writes a seeded table as ARFF into the cache, and prints its path.

The mixed table has twelve numeric columns (continuous, rounded and integer), eight nominal ones, and a class that
follows a few interacting rules, with 5 % drawn at random. Each other shape but the sparse one changes one thing.
"""

import argparse
import bisect
import random
import struct
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import NormalDist

sys.dont_write_bytecode = True
import cache  # noqa: E402

# A cell is a 16-bit draw looked up among ready-made texts, which is many times quicker than formatting each.
DRAWS = 1 << 16
CELLS_AT_ONCE = 200_000
NOISE = 0.05
WORDS_IN_A_ROW = 20
RANGES = 5  # of a numeric column made nominal
QUANTILES: dict[str, Callable[[float], float]] = {
    "normal": lambda share: round(NormalDist().inv_cdf(share), 4),
    "rounded": lambda share: round(100 * share, 1),
    "whole": lambda share: 18 + int(73 * share),
}


@dataclass(frozen=True)
class Shape:
    rows: int = 10_000  # a modest size, which the benchmarks scale
    columns: int = 20
    labels: tuple[int, ...] = (2, 2, 3, 4, 5, 7, 12, 30)
    classes: int = 3
    values: int = DRAWS  # the most that a numeric column has
    missing: float = 0
    weighted: bool = False
    ordered: bool = False  # half of the numeric columns rise or fall down the table
    sparse: bool = False


SHAPES = {
    "mixed": Shape(),
    "gaps": Shape(missing=0.05),
    "wide": Shape(rows=100, columns=5000),
    "sparse": Shape(rows=1000, columns=1000, sparse=True),
    "labels": Shape(labels=(2, 2, 3, 4, 5, 7, 1000, 1000)),
    "classes": Shape(classes=100),
    "missing": Shape(missing=0.3),
    "weights": Shape(weighted=True),
    "sorted": Shape(ordered=True),
    "ties": Shape(values=4),
}
USUAL_SHAPES = [name for name in SHAPES if name != "gaps"]  # which is only a milder "missing"


@dataclass(frozen=True)
class Table:
    shape: str
    rows: int
    target: str = "labels"  # or "two" classes, or a "number"
    nominal: bool = False  # every attribute is
    seed: int = 1

    @property
    def name(self) -> str:
        return f"{self.shape}-{self.rows}-{self.target}{'-nominal' * self.nominal}-{self.seed}"

    @property
    def classes(self) -> int:
        return {"labels": SHAPES[self.shape].classes, "two": 2, "number": 0}[self.target]

    def arff(self) -> Path:
        return cache.cached(f"{self.name}.arff", lambda path: write(self, path))


@dataclass(frozen=True)
class Column:
    type: str
    values: list[float]  # by draw
    texts: list[str]


Block = tuple[Sequence[Sequence[str]], list[float]]  # columns of cells, and the score that decides each row's class


def label_type(count: int, prefix: str = "v") -> str:
    return "{" + ",".join(f"{prefix}{label}" for label in range(count)) + "}"


@lru_cache(maxsize=None)
def nominal_column(count: int) -> Column:
    labels = [f"v{label}" for label in range(count)]
    places = [draw * count // DRAWS for draw in range(DRAWS)]
    return Column(label_type(count), list(places), [labels[place] for place in places])


@lru_cache(maxsize=None)
def numeric_column(kind: str, count: int, as_ranges: bool) -> Column:
    values = [QUANTILES[kind]((draw * count // DRAWS + 0.5) / count) for draw in range(DRAWS)]
    if as_ranges:
        ranges = nominal_column(min(RANGES, count))
        return Column(ranges.type, values, ranges.texts)
    return Column("numeric", values, [sys.intern(str(value)) for value in values])


def dense_columns(table: Table) -> list[Column]:
    shape = SHAPES[table.shape]
    twenty = [numeric_column(kind, shape.values, table.nominal) for kind in QUANTILES for _ in range(4)]
    twenty += map(nominal_column, shape.labels)
    return twenty * (shape.columns // len(twenty))


def draw(rng: random.Random, count: int) -> Sequence[int]:
    return struct.unpack(f"<{count}H", rng.randbytes(2 * count))


def dense_block(table: Table, rows: range, rng: random.Random) -> Block:
    shape, columns = SHAPES[table.shape], dense_columns(table)
    draws = [draw(rng, len(rows)) for _ in columns]
    if shape.ordered:
        draws[0] = draws[4] = draws[8] = [row * DRAWS // table.rows for row in rows]
        draws[3] = draws[7] = draws[11] = [DRAWS - 1 - rising for rising in draws[0]]
    cells = [list(map(column.texts.__getitem__, own)) for column, own in zip(columns, draws)]
    if shape.missing:
        bar = int(shape.missing * DRAWS)
        cells = [["?" if luck < bar else cell for cell, luck in zip(own, draw(rng, len(rows)))] for own in cells]
    used = (map(columns[place].values.__getitem__, draws[place]) for place in (0, 1, 2, 4, 8, 12, 15, 16, 18))
    return cells, [
        x0 + (x1 if n0 else -x2) + 0.02 * (x4 - 50) + (n3 == 2) - (n6 % 12 < 3) + 1.5 * (x8 > 40 and n4 in (1, 3))
        for x0, x1, x2, x4, x8, n0, n3, n4, n6 in zip(*used)
    ]


def sparse_block(table: Table, rows: range, rng: random.Random) -> Block:
    """Counts of words, the first being the commonest. Each of the first fifty speaks for or against."""
    columns = SHAPES[table.shape].columns
    cells, scores = [], []
    for _ in rows:
        counts = Counter(sorted(int(columns * rng.random() ** 2) for _ in range(WORDS_IN_A_ROW)))
        cells.append(",".join(f"{word} {'v1' if table.nominal else count}" for word, count in counts.items()))
        scores.append(sum(1.0 if word % 2 else -0.7 for word in counts if word < 50))
    return [cells], scores


def class_cells(table: Table, scores: list[float], rng: random.Random) -> list[str]:
    count = table.classes
    if not count:
        return [f"{score + rng.gauss(0, 0.3):.3f}" for score in scores]
    cuts = [-0.5, 1.2] if count == 3 else NormalDist(0.3, 1.8).quantiles(count)
    labels = [f"c{label}" for label in range(count)]
    return [rng.choice(labels) if rng.random() < NOISE else labels[bisect.bisect_left(cuts, score)] for score in scores]


def lines(table: Table) -> Iterator[str]:
    shape, rng = SHAPES[table.shape], random.Random(table.seed)
    if shape.sparse:
        types = [label_type(2) if table.nominal else "numeric"] * shape.columns
    else:
        types = [column.type for column in dense_columns(table)]
    yield f"@relation {table.name}"
    yield from (f"@attribute a{place} {type}" for place, type in enumerate(types))
    yield f"@attribute class {label_type(table.classes, 'c') if table.classes else 'numeric'}\n@data"
    step = CELLS_AT_ONCE // shape.columns
    for first in range(0, table.rows, step):
        rows = range(first, min(first + step, table.rows))
        cells, scores = (sparse_block if shape.sparse else dense_block)(table, rows, rng)
        columns = [*cells, class_cells(table, scores, rng)]
        if shape.weighted:
            columns.append([f"{{{rng.uniform(0.2, 3):.2f}}}" for _ in rows])
        if shape.sparse:
            yield "\n".join(f"{{{words},{shape.columns} {label}}}" for words, label in zip(*columns))
        else:
            yield "\n".join(map(",".join, zip(*columns)))


def write(table: Table, path: Path) -> None:
    with path.open("w") as out:
        out.writelines(f"{text}\n" for text in lines(table))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("rows", type=int)
    parser.add_argument("--target", choices=["labels", "two", "number"], default="labels", help="the kind of class")
    parser.add_argument("--nominal", action="store_true", help="make every attribute nominal")
    parser.add_argument("--seed", type=int, default=1)
    print(Table(**vars(parser.parse_args())).arff())


if __name__ == "__main__":
    main()
