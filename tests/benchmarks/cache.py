"""Where tables, peers and remembered times are kept. Delete the first folder after changing a generator."""

import os
from collections.abc import Callable
from pathlib import Path

ROOT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
BENCHMARKS = ROOT / "coppice-benchmarks"
PEERS = ROOT / "coppice-peers"


def replace(name: str, write: Callable[[Path], object]) -> Path:
    """Writes beside the file first, so that an interrupted run leaves nothing half done."""
    BENCHMARKS.mkdir(parents=True, exist_ok=True)
    draft = BENCHMARKS / f"{name}.{os.getpid()}.part"
    try:
        write(draft)
        return draft.replace(BENCHMARKS / name)
    finally:
        draft.unlink(missing_ok=True)


def cached(name: str, write: Callable[[Path], object]) -> Path:
    return BENCHMARKS / name if (BENCHMARKS / name).exists() else replace(name, write)
