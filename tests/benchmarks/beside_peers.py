#!/usr/bin/env python3
"""Times chosen cases beside Weka, scikit-learn, C5.0 and ranger. Exit status 1 if one misses its target.

Each ratio is the peer's wall time over ours, every side using all the cores that it can, so use a quiet machine.
Weka is timed in a warm JVM. C5.0's time includes parsing, so ours then includes loading.
"""

import argparse
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
import formats  # noqa: E402
import install  # noqa: E402
from coppice import Coppice, Failure, Run, learning  # noqa: E402
from tables import Table  # noqa: E402
from weka import Weka  # noqa: E402

LIMIT = 600  # seconds for each run
START_UP = 0.05  # seconds, which are not charged


@dataclass(frozen=True)
class Case:
    learner: str  # or "load"
    table: Table | str  # a public table goes by the stem of its file
    targets: dict[str, float]  # the least ratio to each peer


MIXED = Table("mixed", 100_000)
CASES = [
    Case("load", MIXED, {"weka": 3}),
    Case("J48", "nursery", {"weka": 4}),
    Case("J48", "spambase", {"weka": 15, "sklearn:tree": 4, "r:c50": 4}),
    Case("J48", "letter", {"weka": 25, "sklearn:tree": 4, "r:c50": 5}),
    Case("J48", MIXED, {"weka": 40, "sklearn:tree": 8, "r:c50": 7}),
    Case("J48", Table("gaps", 100_000), {"weka": 20, "r:c50": 4}),
    Case("REPTree", "letter", {"weka": 10}),
    Case("OneR", MIXED, {"weka": 10}),
    Case("NaiveBayes", MIXED, {"weka": 10}),
    Case("RandomForest", "letter", {"weka": 8, "sklearn:forest": 3, "r:ranger": 2}),
    Case("RandomForest", MIXED, {"sklearn:forest": 3, "r:ranger": 3}),
    Case("M5P", "fried", {"weka": 15}),
    Case("LMT", "segment", {"weka": 10}),
    Case("IBk", "letter", {"sklearn:neighbours": 2}),
    Case("PART", "letter", {"weka": 25}),
    Case("JRip", "spambase", {"weka": 15}),
    Case("JRip", "letter", {"weka": 40}),
    Case("DecisionTable", "letter", {"weka": 30}),
    Case("C45Rules", "letter", {"r:c50rules": 2}),
]
LARGE_CASES = [Case("J48", Table("mixed", 1_000_000), {"sklearn:tree": 8, "r:c50": 7})]


def weka_seconds(weka: Weka, learner: str, arff: Path) -> float:
    verb, learner = ("load", "ZeroR") if learner == "load" else ("train", learner)
    times: list[float] = []
    while len(times) < 10 and sum(times) < 8:
        times.append(weka.time(verb, arff, learner, "-num-slots 0" if learner == "RandomForest" else "").wall)
    return min(times)


def script_seconds(peer: str, arff: Path) -> float:
    family, job = peer.split(":")
    if family == "r":
        program, script = install.conda("r", "r-c50 r-ranger", "bin/Rscript"), "time_r.R"
    else:
        program, script = install.conda("sklearn", "python=3.12 scikit-learn pandas", "bin/python"), "time_sklearn.py"
    return float(subprocess.check_output([program, Path(__file__).with_name(script), job, formats.csv(arff)]))


def our_seconds(case: Case, run: Run) -> float:
    """Time that the command spends and does not report is charged too."""
    unreported = max(0, run.wall - sum(run.phases.values()) - START_UP)
    return (run.phases["load"] if case.learner == "load" else run.work) + unreported


def holds(coppice: Coppice, weka: Weka, case: Case, arff: Path) -> bool:
    runs = coppice.runs(learning("ZeroR" if case.learner == "load" else case.learner, arff), 3, LIMIT)
    ours, load = min((our_seconds(case, run), run.phases["load"]) for run in runs)
    ratios = {}
    for peer in case.targets:
        theirs = weka_seconds(weka, case.learner, arff) if peer == "weka" else script_seconds(peer, arff)
        ratios[peer] = theirs / (ours + load if peer.startswith("r:c50") else ours)
    met = all(ratios[peer] >= target for peer, target in case.targets.items())
    figures = ", ".join(f"{peer} x{ratios[peer]:.1f} (target {target})" for peer, target in case.targets.items())
    print(f"{'ok   ' if met else 'SHORT'} {case.learner} on {arff.stem}: {ours:.3f} s; {figures}", flush=True)
    return met


def locate(table: Table | str, folder: Path | None) -> Path | None:
    if isinstance(table, Table):
        return table.arff()
    return next(folder.rglob(f"{table}.arff"), None) if folder else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of coppice-cli")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="holds the public tables as ARFF, at any depth")
    parser.add_argument("--learners", nargs="+", choices=sorted({case.learner for case in CASES}), metavar="NAME")
    parser.add_argument("--large", action="store_true", help="add the million-row case")
    args = parser.parse_args()
    coppice, results = Coppice(args.cli, LIMIT), []
    with closing(Weka(LIMIT)) as weka:
        for case in CASES + LARGE_CASES * args.large:
            if args.learners and case.learner not in args.learners:
                continue
            if not (arff := locate(case.table, args.data)):
                print(f"skip  {case.learner} on {case.table}: give --data a folder that holds {case.table}.arff")
                continue
            try:
                results.append(holds(coppice, weka, case, arff))
            except Failure as failure:
                print(f"FAIL  {case.learner} on {arff.stem}: {failure}")
                results.append(False)
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
