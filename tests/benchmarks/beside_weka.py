#!/usr/bin/env python3
"""Times every learner that Weka also has, on every shape of table. Exit status 1 if one misses the target.

Each table grows until Weka needs about a second, which also warms the JVM. Weka is charged its thread's CPU time,
and Coppice its own time beyond loading. The second ratio is of CPU to CPU, which a busy machine disturbs less.
"""

import argparse
import json
import os
import shlex
import sys
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

sys.dont_write_bytecode = True
import cache  # noqa: E402
from coppice import Coppice, Failure, learning  # noqa: E402
from tables import SHAPES, USUAL_SHAPES, Table  # noqa: E402
from weka import CLASSES, Weka  # noqa: E402

TARGET = 5
MEMORY = "weka-times.json"
FEWEST_ROWS, MOST_HALVINGS, MOST_DOUBLINGS = 20, 7, 5
# These could use every core in Weka, so they are taken to do so perfectly.
THREADED_IN_WEKA = {"RandomForest", "Bagging"}


def options(learner: str, table: Table) -> tuple[str, str]:
    """Ours and Weka's, for the same work."""
    j48, classes = f"-W {CLASSES['J48']}", range(table.classes)
    costs = "; ".join(" ".join(str((actual != said) * (1 + actual % 3)) for said in classes) for actual in classes)
    return {
        "Apriori": ("-Z", "-Z"),  # or the zeros of a sparse table make every set frequent
        "OnePerClass": ("", j48),
        "CostSensitive": (f'-cost-matrix "[{costs}]"', f'-M -cost-matrix "[{costs}]" {j48}'),
        "Tuned": ('-P "M 2 4 6"', f'-P "M 2 6 3" -X 5 {j48}'),
    }.get(learner, ("", ""))


def size_up(weka: Weka, learner: str, table: Table, enough: float) -> tuple[int, float]:
    """The rows that keep Weka busy for long enough, or the most that it manages, and its time on them."""
    sizes = [int(table.rows * 2.0 ** power) for power in range(-MOST_HALVINGS, MOST_DOUBLINGS + 1)]
    sizes = [rows for rows in sizes if rows >= FEWEST_ROWS]
    step, found = 0, None
    while True:
        verb, arff, *_ = learning(learner, replace(table, rows=sizes[step]).arff())
        try:
            times = [weka.time(verb, Path(arff), learner, options(learner, table)[1]).cpu]
            if found is None or (step == len(sizes) - 1 and times[0] < enough):  # it may not be warm yet
                times.append(weka.time(verb, Path(arff), learner, options(learner, table)[1]).cpu)
        except Failure:
            if found is None:
                raise
            return found
        found = sizes[step], min(times)
        if found[1] >= enough or step == len(sizes) - 1:
            return found
        step = min(step + (2 if found[1] < enough / 6 else 1), len(sizes) - 1)


@lru_cache(maxsize=None)
def loading_cpu(coppice: Coppice, arff: Path) -> float:
    return min(run.cpu for run in coppice.runs(learning("ZeroR", arff), 3, 0.3))


def compare(coppice: Coppice, learner: str, table: Table, theirs: float) -> tuple[float, str]:
    """The ratio, and a line about it."""
    command = learning(f"{learner} {options(learner, table)[0]}".strip(), table.arff())
    title = f"{learner:16}{table.shape:8}{table.rows:7} rows  Weka {theirs:6.3f} s"
    try:
        runs = coppice.runs(command, 3, 0.6)
    except Failure as failure:
        return 0, f"{title}  Coppice {failure}  {shlex.join(command)}"
    work = min(run.work for run in runs)
    cpu = max(min(run.cpu for run in runs) - loading_cpu(coppice, table.arff()), 0.001)
    ratio = theirs / (len(os.sched_getaffinity(0)) if learner in THREADED_IN_WEKA else 1) / work
    line = f"{title}  Coppice {work:7.4f} s x{ratio:<7.1f} CPU {cpu:6.3f} s x{theirs / cpu:<7.1f}"
    return ratio, f"{line} {shlex.join(command)}" if ratio < TARGET else line.rstrip()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of coppice-cli")
    parser.add_argument("--learners", nargs="+", choices=CLASSES, default=list(CLASSES), metavar="NAME")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=USUAL_SHAPES)
    parser.add_argument("--seconds", type=float, default=1, help="the least that Weka should take (1)")
    parser.add_argument("--limit", type=float, default=60, help="seconds allowed for each run (60)")
    parser.add_argument("--ours-only", action="store_true", help="use the sizes and Weka's times of earlier runs")
    args = parser.parse_args()
    coppice, memory = Coppice(args.cli, args.limit), cache.BENCHMARKS / MEMORY
    known: dict[str, tuple[int, float]] = json.loads(memory.read_text()) if memory.exists() else {}
    results = []
    with closing(Weka(args.limit)) as weka:
        for shape, learner in ((shape, learner) for shape in args.shapes for learner in args.learners):
            table, key = coppice.table_for(learner, shape, SHAPES[shape].rows), f"{learner} {shape}"
            if table is None:
                continue
            try:
                if not args.ours_only:
                    known[key] = size_up(weka, learner, table, args.seconds)
                    cache.replace(MEMORY, lambda path: path.write_text(json.dumps(known)))
                elif key not in known:
                    raise Failure("Weka has no time yet")
            except Failure as failure:
                print(f"{learner:16}{shape:8}skipped: {failure}", flush=True)
                continue
            rows, theirs = known[key]
            results.append(compare(coppice, learner, replace(table, rows=rows), theirs))
            print(results[-1][1], flush=True)
    short = [line for ratio, line in sorted(results) if ratio < TARGET]
    print(f"\n{len(results) - len(short)} of {len(results)} reach x{TARGET}.", *short, sep="\n")
    return 1 if short or not results else 0


if __name__ == "__main__":
    sys.exit(main())
