"""Dijkstra's algorithm with each priority queue, as the graph and its weights grow."""
from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from matplotlib.lines import Line2D

from lockbench.analysis import words
from lockbench.analysis.cell import Cell
from lockbench.analysis.estimates import Estimate
from lockbench.analysis.results import Results, Row
from lockbench.analysis.verdict import groups

from ..draw.chart import Chart
from ..draw.looks import distinct_looks
from ..draw.marks import curve, factor_axis, log_axis, title

_PREFIX = "dijkstra/rank/array/"
_HEAP = _PREFIX + "heap"
_WEIGHT = "max-weight"
_MOST_PANELS = 2  # for each axis


class Axis(NamedTuple):
    label: str
    name: str  # as words.workload() knows it
    value: Callable[[Cell], int]  # 0 for a cell that has no place on it
    rest: Callable[[Cell], Cell]  # what stays the same along it


def _largest_weight(cell: Cell) -> int:
    text = cell.setting(_WEIGHT) or ""
    return int(text[:19]) if text.isdecimal() else 0


def _without_weight(cell: Cell) -> Cell:
    return replace(cell, settings=" ".join(word for word in cell.settings.split()
                                           if not word.startswith(_WEIGHT + "=")))


_AXES = [Axis("nodes", "shape", lambda cell: cell.size, lambda cell: replace(cell, shape="")),
         Axis("largest weight", _WEIGHT, _largest_weight, _without_weight)]


def _queues(results: Results, cell: Cell) -> list[Row]:
    return [row for row in results.ranked(cell) if row.solver.startswith(_PREFIX)]


def _runs(results: Results, axis: Axis, unit: str) -> list[list[Cell]]:
    cells = [cell for cell in results.cells if cell.domain == "graph" and axis.value(cell)
             and results.timed(cell, [unit]) and len(_queues(results, cell)) > 1]
    runs = [sorted(run, key=axis.value) for run in groups(cells, axis.rest) if len(run) > 1]
    return sorted(runs, key=len, reverse=True)[:_MOST_PANELS]


def _speed_up(results: Results, cell: Cell, solver: str, unit: str) -> Estimate | None:
    rows = results.timed(cell, [unit, solver])
    ratio = results.ratio(*rows) if len(rows) == 2 else None
    return Estimate(1) if solver == unit else ratio


def _winners(results: Results, axis: Axis, run: list[Cell]) -> str:
    def leader(cell: Cell) -> str:
        rows = _queues(results, cell)[:2]
        ratio = results.ratio(*rows)
        leaders = rows if ratio and ratio.verdict != "faster" else rows[:1]
        return " or ".join(sorted(row.solver[len(_PREFIX):] for row in leaders))

    clauses = []
    for name, alike in groupby(run, leader):
        first, *others = (f"{axis.value(cell):,}" for cell in alike)
        clauses.append(f"{name} " + (f"from {first} to {others[-1]}" if others else f"at {first}"))
    return (f"On {words.workload(results, run[0], [axis.name])}, by {axis.label}, the fastest is "
            f"{words.listed(clauses)}.")


def draw(results: Results) -> Chart | None:
    unit = results.baseline or _HEAP
    panels = [(axis, run) for axis in _AXES for run in _runs(results, axis, unit)]
    if not panels:
        return None
    chart = Chart("Which priority queue wins, as the graph and its weights grow?",
                  f"{_PREFIX}… with each queue, against {unit}: higher is faster. {words.PAIRED} "
                  "A line ends where its queue declines the weights, or was not run.",
                  math.ceil(len(panels) / 2) * 3.5, " ".join(
                      _winners(results, axis, run) for axis, run in panels))
    # A queue that ran on one graph alone makes no line.
    chart.shown = [row for _, run in panels for its in groups(
        (row for cell in run for row in _queues(results, cell)), lambda row: row.solver)
        for row in its if len(its) > 1]
    rows = {row.solver: row for row in chart.shown}
    looks = distinct_looks(rows[name] for name in sorted(rows))
    for axes, (axis, run) in zip(chart.panels(len(panels), 2), panels):
        for solver, look in looks.items():
            curve(axes, [(float(axis.value(cell)), _speed_up(results, cell, solver, unit))
                         for cell in run], **look)
        factor_axis(axes, "y", "times as fast")
        log_axis(axes, "x", f"{axis.label} (log scale)")
        title(axes, words.workload(results, run[0], [axis.name]))
    chart.legend = {words.solver_label(rows[solver])[len(_PREFIX):]: Line2D([], [], **look)
                    for solver, look in looks.items()}
    return chart
