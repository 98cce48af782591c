"""Installs other programs on first use, from Debian and conda-forge."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import cache


def debian(package: str, file: str) -> Path:
    """The package's file of that name."""
    if not Path(file).exists():
        apt = ["apt-get", "-qqy"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qqy"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--no-install-recommends", package], check=True, stdout=subprocess.DEVNULL)
    return Path(file)


def conda(environment: str, packages: str, file: str) -> Path:
    """A file of an environment that holds the packages."""
    prefix = cache.PEERS / environment
    if not (prefix / file).exists():
        if not shutil.which("micromamba"):
            sys.exit(f"Install micromamba, which is needed to fetch the peer '{environment}'.")
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", str(prefix), "-c", "conda-forge", *packages.split()],
                       check=True)
    return prefix / file
