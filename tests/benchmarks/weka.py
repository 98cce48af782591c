"""Runs Weka as a black box, through WekaRunner.java."""

import select
import subprocess
from pathlib import Path
from typing import NamedTuple

import cache
import install
from coppice import Failure, TooSlow

FAMILIES = {
    "classifiers.trees": "J48 Id3 DecisionStump REPTree SimpleCart RandomTree M5P LMT NBTree ADTree RandomForest",
    "classifiers.rules": "JRip PART OneR Prism Ridor ConjunctiveRule DecisionTable NNge M5Rules ZeroR",
    "classifiers.meta": "Bagging AdaBoostM1",
    "classifiers.bayes": "NaiveBayes",
    "classifiers.lazy": "IBk",
    "associations": "Apriori",
}
CLASSES = {name: f"weka.{family}.{name}" for family, names in FAMILIES.items() for name in names.split()} | {
    "OnePerClass": "weka.classifiers.meta.MultiClassClassifier",
    "CostSensitive": "weka.classifiers.meta.CostSensitiveClassifier",
    "Tuned": "weka.classifiers.meta.CVParameterSelection",
}
# Weka 3.8 and later no longer ship these; Debian's 3.6 does.
ONLY_IN_OLD_WEKA = {"Id3", "Prism", "Ridor", "NNge", "ConjunctiveRule", "ADTree", "NBTree", "SimpleCart"}


class Seconds(NamedTuple):
    wall: float
    cpu: float


def start(old: bool) -> "subprocess.Popen[str]":
    jar = install.debian("weka", "/usr/share/java/weka.jar") if old else install.conda(
        "weka", "--no-deps r-rwekajars", "lib/R/library/RWekajars/java/weka.jar")
    javac = install.debian("default-jdk-headless", "/usr/bin/javac")
    source = Path(__file__).with_name("WekaRunner.java")
    # Compiled for each version, since Classifier is a class in one and an interface in the other.
    compiled = cache.BENCHMARKS / ("old-weka" if old else "weka") / "WekaRunner.class"
    if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
        subprocess.run([javac, "-nowarn", "-cp", jar, "-d", compiled.parent, source], check=True)
    java = ["java", "-XX:MaxRAMPercentage=30", "-XX:+UseParallelGC", "-Xss256m"]
    java += ["--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", f"{jar}:{compiled.parent}", "WekaRunner"]
    return subprocess.Popen(["nice", "-n", "5", *java], text=True, bufsize=1,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


class Weka:
    """Keeps a JVM warm for each version. Only one works at a time."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.machines: dict[bool, subprocess.Popen[str]] = {}

    def time(self, verb: str, arff: Path, learner: str, options: str = "") -> Seconds:
        old = learner in ONLY_IN_OLD_WEKA
        if old not in self.machines:
            self.machines[old] = start(old)
        machine = self.machines[old]
        assert machine.stdin and machine.stdout
        machine.stdin.write(f"{verb}\t{arff}\t{CLASSES[learner]} {options}\n")
        if not select.select([machine.stdout], [], [], self.limit)[0]:
            self.stop(old)
            raise TooSlow(f"Weka takes over {self.limit:g} s")
        answer = machine.stdout.readline().strip()
        if not answer:
            self.stop(old)
            raise Failure("Weka's JVM ended")
        if answer.startswith("error"):
            raise Failure(f"Weka: {answer}")
        return Seconds(*map(float, answer.split()))

    def stop(self, old: bool) -> None:
        with self.machines.pop(old) as machine:
            machine.kill()

    def close(self) -> None:
        for old in list(self.machines):
            self.stop(old)
