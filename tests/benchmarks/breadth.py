#!/usr/bin/env python3
"""Times every learner, filter, reader and export, and predict, on each shape at one size and at ten times the rows.

It lists the worst growth first: about x10 is linear, and x100 quadratic. Results so far go to standard error.
The exit status is 1 if a command fails or runs out of time.
"""

import argparse
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True
import formats  # noqa: E402
from coppice import Coppice, Failure, Run, learning  # noqa: E402
from tables import SHAPES, USUAL_SHAPES, Table  # noqa: E402

KINDS = ["learn", "filter", "read", "predict", "export"]
READERS: dict[str, Callable[[Path], Path]] = {"ARFF": Path, "CSV": formats.csv, "xlsx": formats.xlsx,
                                              "C4.5": formats.c45}
EXPORTS = ["text", "dot", "sql", "python", "c", "pmml"]
MODELS = ["J48", "JRip", "M5P", "RandomForest", "NaiveBayes", "IBk"]  # one of each sort
SHORTEST = 0.002  # seconds; below this a ratio is mostly noise
HEADING = f"{'':38}{'rows':>8}" + "".join(
    f"{title:>26}" for title in ("command, s", "its CPU, s", "library, s", "peak memory, MB"))


@dataclass(frozen=True)
class Job:
    kind: str
    name: str
    table: Table
    command: Callable[[Table], list[str]]


class Jobs:
    def __init__(self, coppice: Coppice, scratch: Path, learners: list[str] | None) -> None:
        self.coppice, self.scratch, self.learners = coppice, scratch, learners
        self.unsaved: dict[Path, Failure] = {}  # so that seven jobs do not each wait for the same failure

    def model(self, learner: str, table: Table) -> str:
        path = self.scratch / f"{learner}-{table.name}.json"
        if not path.exists() and path not in self.unsaved:
            try:
                self.coppice.run(["train", str(table.arff()), "-l", learner, "-o", str(path), "--json"])
            except Failure as failure:
                self.unsaved[path] = Failure(f"train -o: {failure}")
        if path in self.unsaved:
            raise self.unsaved[path]
        return str(path)

    def learn(self, learner: str, table: Table) -> list[str]:
        return learning(learner, table.arff())

    def filter(self, name: str, table: Table) -> list[str]:
        return [*learning("ZeroR", table.arff()), "-f", name]

    def read(self, reader: str, table: Table) -> list[str]:
        return learning("ZeroR", READERS[reader](table.arff()))

    def predict(self, learner: str, table: Table) -> list[str]:
        return ["predict", self.model(learner, table), str(replace(table, seed=2).arff())]

    def export(self, learner: str, format: str, table: Table) -> list[str]:
        return ["export", self.model(learner, table), "--format", format]

    def on(self, shape: str, rows: int) -> Iterator[Job]:
        plain = Table(shape, rows)
        yield from (Job("read", name, plain, partial(self.read, name)) for name in READERS)
        yield from (Job("filter", name, plain, partial(self.filter, name)) for name in self.coppice.filters)
        for learner in self.learners or self.coppice.learners:
            if table := self.coppice.table_for(learner, shape, rows):
                yield Job("learn", learner, table, partial(self.learn, learner))
                if (self.learners or learner in MODELS) and learner != "Apriori":
                    yield Job("predict", learner, table, partial(self.predict, learner))
                    for format in EXPORTS:
                        yield Job("export", f"{learner} {format}", table, partial(self.export, learner, format))


def figures(job: Job, runs: list[Run]) -> list[float]:
    """The best of each, in the order of the heading. Predict and export report no time of their own."""
    own = [run.phases["load"] if job.kind == "read" else run.work if run.phases else math.nan for run in runs]
    return [min(run.wall for run in runs), min(run.cpu for run in runs), min(own), min(run.megabytes for run in runs)]


def measure(coppice: Coppice, job: Job, repeats: int) -> tuple[float, str]:
    """The worst growth, which is infinite for a failure, and a line about it."""
    title = f"{job.kind:8}{job.name:22}{job.table.shape:8}{job.table.rows:8}"
    sizes: list[list[float]] = []
    for table in job.table, replace(job.table, rows=10 * job.table.rows):
        try:
            sizes.append(figures(job, coppice.runs(job.command(table), repeats, 0.5)))
        except Failure as failure:
            # Not every format can hold every model.
            refused = job.kind == "export" and str(failure).startswith("status 1:")
            before = f"{sizes[0][0]:9.3f} s, then" if sizes else ""
            return 0 if refused else math.inf, f"{title}{before} at {table.rows} rows {failure}"
    growths = [large / max(small, SHORTEST) for small, large in zip(*sizes)]
    cells = (f"{'-':>26}" if math.isnan(growth) else f"{small:9.{digits}f}{large:9.{digits}f}{f'x{growth:.1f}':>8}"
             for small, large, growth, digits in zip(sizes[0], sizes[1], growths, (3, 3, 3, 0)))
    return max(growth for growth in growths if not math.isnan(growth)), title + "".join(cells)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of coppice-cli")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, help="all, or with --learners those that use one")
    parser.add_argument("--learners", nargs="+", metavar="NAME",
                        help=f"all, of which {', '.join(MODELS)} also predict and export; named ones do all three")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=USUAL_SHAPES)
    parser.add_argument("--scale", type=float, default=1, help="of the smaller size, which is mostly 10,000 rows (1)")
    parser.add_argument("--limit", type=float, default=20, help="seconds allowed for each run (20)")
    parser.add_argument("--repeats", type=int, default=3, help="of a quick run, of which the best counts (3)")
    args = parser.parse_args()
    coppice = Coppice(args.cli, args.limit)
    if unknown := set(args.learners or []) - set(coppice.learners):
        parser.error(f"no such learner: {', '.join(sorted(unknown))}")
    kinds = args.kinds or (["learn", "predict", "export"] if args.learners else KINDS)
    results = []
    for shape in args.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            rows = max(round(SHAPES[shape].rows * args.scale), 1)
            for job in Jobs(coppice, Path(scratch), args.learners).on(shape, rows):
                if job.kind in kinds:
                    results.append(measure(coppice, job, args.repeats))
                    print(results[-1][1], file=sys.stderr, flush=True)
    print(HEADING, *(line for _, line in sorted(results, reverse=True)), sep="\n")
    return 1 if any(math.isinf(growth) for growth, _ in results) else 0


if __name__ == "__main__":
    sys.exit(main())
