"""Runs coppice-cli, and measures it."""

import json
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import install
from tables import SHAPES, Table

TIMED_OUT = 124  # the exit status of timeout(1)


class Failure(Exception):
    """A program refused its job, or crashed."""


class TooSlow(Failure):
    pass


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float  # user and system, of all threads
    megabytes: float
    phases: dict[str, float]  # the "seconds" of --json

    @property
    def work(self) -> float:
        """The library's own time beyond loading, or the command's if it reports none."""
        return sum(self.phases.values()) - self.phases["load"] if self.phases else self.wall


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def learning(learner: str, table: Path) -> list[str]:
    """IBk does its work when it predicts, so it is timed on a cross-validation."""
    return ["evaluate" if learner == "IBk" else "train", str(table), "-l", learner, "--json"]


class Coppice:
    def __init__(self, program: str, limit: float) -> None:
        self.program, self.limit = program, limit
        self.learners, self.filters = self.catalogue("learners"), self.catalogue("filters")

    def catalogue(self, kind: str) -> dict[str, str]:
        """Each name, with what it needs."""
        entries = json.loads(subprocess.check_output([self.program, kind, "--json"]))[kind]
        return {entry["name"]: entry["remark"] for entry in entries}

    def table_for(self, learner: str, shape: str, rows: int) -> Table | None:
        """The shape's variant that the learner takes, unless that would lose the shape's point."""
        needs = self.learners[learner]
        target = "number" if "a numeric class" in needs else "two" if "two classes" in needs else "labels"
        if ("no missing" in needs and SHAPES[shape].missing) or (target != "labels" and shape == "classes"):
            return None
        return Table(shape, rows, target, nominal="attributes" in needs)

    def run(self, arguments: list[str]) -> Run:
        # A child's peak memory starts at its parent's, so a small program has to stand between.
        meter = [str(install.debian("time", "/usr/bin/time")), "-q", "-f", "\n%M", "timeout", "--foreground"]
        reports = "--json" in arguments
        cpu, start = children_cpu(), time.perf_counter()
        done = subprocess.run([*meter, str(self.limit), self.program, *arguments], text=True, stderr=subprocess.PIPE,
                              stdout=subprocess.PIPE if reports else subprocess.DEVNULL)
        wall, cpu = time.perf_counter() - start, children_cpu() - cpu
        *messages, kilobytes = filter(None, done.stderr.splitlines())
        megabytes = int(kilobytes) / 1024
        if done.returncode == TIMED_OUT:
            raise TooSlow(f"over {self.limit:g} s, after {cpu:.1f} s of CPU and {megabytes:.0f} MB")
        if done.returncode:
            raise Failure(f"status {done.returncode}: {' '.join(messages[-1:])}")
        return Run(wall, cpu, megabytes, json.loads(done.stdout)["seconds"] if reports else {})

    def runs(self, arguments: list[str], most: int, patience: float) -> list[Run]:
        """Repeats a command until it has used up the patience, in seconds."""
        done = [self.run(arguments)]
        while len(done) < most and sum(run.wall for run in done) < patience:
            done.append(self.run(arguments))
        return done
