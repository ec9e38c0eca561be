"""Total time against the number of queries: when has preparation paid?"""
from __future__ import annotations

import math

import numpy

from lockbench.analysis import words
from lockbench.analysis.ranking import crossovers, total_ns
from lockbench.analysis.results import Results, Row
from lockbench.analysis.verdict import by_number_of_queries

from ..choose import across_domains
from ..draw.chart import Axes, Chart
from ..draw.looks import distinct_looks
from ..draw.marks import log_axis, title
from ..draw.theme import INK, MUTED, scaled

_MOST_LINES = 6
_LEAST_QUERIES = 1000  # at the right edge


def _shown(ranked: list[Row]) -> list[Row]:
    """Those that are the best for some number of queries, the best that does not prepare, and
    the quickest others that do. Empty if none prepares."""
    prepared = sorted((row for row in ranked if row.prepare_ns), key=lambda row: row.mean_ns or 0)
    winners = [stretch.row for stretch in crossovers(ranked)]
    unprepared = [row for row in ranked if not row.prepare_ns]
    wanted = list(dict.fromkeys([*winners, *unprepared[:1], *prepared]))
    chosen = wanted[:max(_MOST_LINES, len(winners))]
    return prepared and [row for row in ranked if row in chosen]


def _label(row: Row) -> str:
    if (row.pays_after or 0) > 1:
        return f"{row.solver}, pays from {row.pays_after:,} queries"
    return row.solver if row.prepare_ns else f"{row.solver}, unprepared"


def _panel(chart: Chart, axes: Axes, ranked: list[Row]) -> None:
    rows, stretches = _shown(ranked), crossovers(ranked)
    most = max([_LEAST_QUERIES, 3 * rows[0].query_count, *(30 * each.first for each in stretches)])
    queries = numpy.geomspace(1, most, 49)
    looks = distinct_looks(rows)
    for index, row in enumerate(rows):
        axes.plot(queries, [total_ns(row, count) for count in queries], markevery=(2 * index, 12),
                  **looks[row.solver])
    axes.axvline(rows[0].query_count, color=MUTED, linestyle=":", linewidth=scaled(1))
    for index, (before, after) in enumerate(zip(stretches, stretches[1:])):
        last = after.first - 1
        point = last, total_ns(before.row, last)
        axes.plot(*point, "o", color=INK, markerfacecolor="none", markersize=scaled(9), zorder=3)
        axes.annotate(f"{last:,}", point, xytext=(scaled(5), -scaled(6 + 8 * (index % 2))),
                      textcoords="offset points", va="top", size=scaled(8), weight="bold")
    log_axis(axes, "x", "queries on one world (log scale)", margin=0.02)
    log_axis(axes, "y", "total time (log scale)", words.duration, margin=0.1)
    chart.explain_below(axes, {_label(row): looks[row.solver] for row in rows})


def _answer(results: Results, ranked: list[Row]) -> str:
    stretches = crossovers(ranked)
    return words.sentence(results, ranked[0].cell, [
        "".join(by_number_of_queries(stretches)) if stretches
        else f"no number of queries is clearly better served than by {ranked[0].solver}"])


def draw(results: Results) -> Chart | None:
    panels = [results.ranked(cell) for cell in across_domains(
        results, lambda cell: len(_shown(results.ranked(cell))), 4)]
    panels = [ranked for ranked in panels if crossovers(ranked)] or panels
    if not panels:
        return None
    chart = Chart("After how many queries has preparation paid?",
                  "Preparation, plus the mean time of a query times their number. The lowest line "
                  "is the solver to use, and a ring gives the last number of queries before "
                  "another takes over. The dotted line is the number by which the solvers are "
                  "ranked, and which auto was told.",
                  math.ceil(len(panels) / 2) * (3 + 0.15 * max(map(len, map(_shown, panels))))
                  + (len(panels) == 1), " ".join(_answer(results, ranked) for ranked in panels))
    for axes, ranked in zip(chart.panels(len(panels), 2), panels):
        _panel(chart, axes, ranked)
        title(axes, words.workload(results, ranked[0].cell))
    chart.shown = [row for ranked in panels for row in _shown(ranked)]
    return chart
