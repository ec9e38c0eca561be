"""Reads the JSON file of `./bench --benchmark_out=FILE.json`. A benchmark counts as one instance,
and its repetitions as the rounds in which that is timed."""
from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy

from .cell import DOMAIN_TITLES, LOCK, Cell, is_lock_shape
from .console import BadInput, quote
from .estimates import Estimate
from .files import read_json
from .measurements import BUSY, COUNT, ERROR, OK, CellMeasurements, Measurements, untimed
from .run import BUILD, CellPlan, Run

Entry = dict[str, Any]

_NAME = re.compile(r"(?P<solver>(?:[^/:]+/){3}[^/:]+|[^/:]+)/(?P<family>[^/:]+)/(?P<shape>[^/:]*)"
                   r"(?P<parameters>(?:/[^/:]+:[^/]*)*)")
# What Google Benchmark adds to a name.
_SUFFIXES = re.compile(r"/((real|manual|process)_time|(min_time|min_warmup_time|iterations|repeats)"
                       r":[^/]*)(?=/|$)")
_INEXACT = re.compile("inexact: ([0-9]{1,9}) of ([1-9][0-9]{0,8})")


@dataclass(frozen=True)
class Benchmarks(Measurements):
    # Of inexact solvers, by cell and solver. The file does not say which answers were wrong.
    wrong_shares: dict[tuple[Cell, str], Estimate] = field(default_factory=dict)

    def warnings(self) -> list[str]:
        return ["Each repetition of a benchmark counts as a batch here. All solve the same "
                "instances, so the intervals cover the machine's noise alone."
                if any(cell.plan.rounds > 1 for cell in self.cells) else
                "Each benchmark has one time, so there are no intervals; "
                "--benchmark_repetitions=10 gives them.",
                *(text for text in super().warnings() if text.startswith(BUSY))]


def _domain_and_family(family: str, shape: str) -> tuple[str, str]:
    """`grid-rooms` names its domain, and the lock's `sealed-target` does not."""
    domain, dash, rest = family.partition("-")
    named = dash and (domain in DOMAIN_TITLES or not is_lock_shape(shape))
    return (domain, rest) if named else (LOCK, family)


def _identify(name: str) -> tuple[Cell, str]:
    """Raises ValueError."""
    match = _NAME.fullmatch(_SUFFIXES.sub("", name))
    if not match:
        raise ValueError("its name is not SOLVER/FAMILY/SHAPE, as those of ./bench are")
    values = dict(word.partition(":")[::2] for word in match["parameters"].split("/")[1:])
    density, dead_count = values.pop("density", None), values.pop("dead_count", None)
    if density and not 0 <= float(density) <= 1:
        raise ValueError("its density is not from 0 to 1")
    threads = int(values.pop("threads", 1))
    domain, family = _domain_and_family(match["family"], match["shape"])
    settings = " ".join(f"{key.replace('_', '-')}={value}" for key, value in values.items())
    return Cell(domain, match["shape"], family, float(density) if density else None,
                int(dead_count[:19]) if dead_count else None, settings, threads, 1), match["solver"]


def _counter(entry: Entry, name: str) -> float:
    value = entry.get(name)
    return float(value) if isinstance(value, (int, float)) and 1e-15 < value < 1e30 else math.nan


def _repetitions(entries: list[Entry]) -> list[Entry]:
    """None if the benchmark failed. Raises ValueError."""
    if any(entry.get("error_occurred") or entry.get("skipped") for entry in entries):
        return []
    # --benchmark_report_aggregates_only leaves the median, and no repetitions.
    runs = ([entry for entry in entries if entry.get("run_type") != "aggregate"]
            or [entry for entry in entries if entry.get("aggregate_name") == "median"])
    if not runs or any(math.isnan(_counter(entry, "per_solve")) for entry in runs):
        raise ValueError("it has no per_solve counter, as those of ./bench have")
    return runs


def _cell_measurements(cell: Cell, solvers: dict[str, list[Entry]]) -> CellMeasurements:
    queries = [_counter(runs[0], "queries") for runs in solvers.values() if runs]
    plan = CellPlan(cell, tuple(solvers), instances=1, rounds=max(1, *map(len, solvers.values())),
                    query_count=int(min(numpy.nanmax([1, *queries]), 1e12)))
    counts = [(OK, "", _counter(runs[0], "expanded"), None, None) if runs
              else (ERROR, "", None, None, None) for runs in solvers.values()]
    timings = untimed(plan)
    for column, runs in enumerate(solvers.values()):
        timings["total_ns"][:len(runs), column] = [1e9 * _counter(run, "per_solve") for run in runs]
        for name, counter in [("peak_bytes", "bytes"), ("prepare_ns", "prepare_ns")]:
            timings[name][:len(runs), column] = [_counter(run, counter) for run in runs]
        timings["disturbed"][:len(runs), column] = [_counter(run, "disturbed") > 0 for run in runs]
    return CellMeasurements(plan, numpy.array([counts], COUNT), timings)


def read_benchmarks(path: Path) -> Benchmarks:
    document = read_json(path)
    entries, context = document.get("benchmarks"), document.get("context", {})
    if not (entries and isinstance(entries, list)
            and all(isinstance(each, dict) for each in [*entries, context])):
        raise BadInput(f"{path} holds no benchmarks; give a result folder, or the file of "
                       "./bench --benchmark_out=FILE.json")
    by_name: dict[str, list[Entry]] = {}
    for entry in entries:
        name = str(entry.get("run_name", entry.get("name"))).encode(errors="replace").decode()
        by_name.setdefault(name, []).append(entry)
    cells: dict[Cell, dict[str, list[Entry]]] = {}
    wrong_shares = {}
    for name, its_entries in by_name.items():
        try:
            (cell, solver), runs = _identify(name), _repetitions(its_entries)
            if cells.setdefault(cell, {}).setdefault(solver, runs) is not runs:
                raise ValueError("it is listed under two names")
        except ValueError as error:
            raise BadInput(f"{path}: benchmark {quote(name)}: {error}") from None
        if runs and (inexact := _INEXACT.match(str(runs[0].get("label")))):
            wrong_shares[cell, solver] = Estimate(int(inexact[1]) / int(inexact[2]))
    measured = [_cell_measurements(cell, solvers) for cell, solvers in cells.items()]
    machine = {name: context[key] for name, key in [
        ("name", "host_name"), ("cores", "num_cpus"), ("vector_target", "vector_target")]
        if key in context}
    run = Run({"study": {"name": path.name, "inexact": [solver for _, solver in wrong_shares]},
               "shard": {"number": 1, "of": 1}, "machines": [machine], "jobs": None,
               "date": context.get("date"), "warnings": [], **dict.fromkeys(BUILD)},
              [cell.plan for cell in measured], [])
    return Benchmarks(run, measured, wrong_shares)
