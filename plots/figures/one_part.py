"""Solvers that differ in one part alone. A user's own part appears here, beside ours."""
from __future__ import annotations

from lockbench.analysis import words
from lockbench.analysis.estimates import Estimate
from lockbench.analysis.results import Results, Row
from lockbench.analysis.solvers import BITSET_BUCKET, parts_of
from lockbench.analysis.verdict import groups

from ..choose import interest
from ..draw.chart import Axes, Chart, need_a_page
from ..draw.marks import column, dot, factor_axis, name_rows, title

_PART_NAMES = {2: "Seen set", 3: "Open list", 1: "State encoding", 0: "Search"}


def _blank(solver: str, part: int) -> str:
    return "/".join("…" if index == part else name for index, name in enumerate(solver.split("/")))


def _against_one(results: Results, rows: list[Row]) -> list[tuple[Row, Estimate]]:
    """Each time over the baseline's, if it is among `rows`, or else the first's; fastest first."""
    unit = next((row for row in rows if row.solver == results.baseline), rows[0])
    paired = [(row, ratio) for row in rows
              if row is not unit and (ratio := results.ratio(row, unit))]
    return sorted([(unit, Estimate(1)), *paired], key=lambda pair: pair[1].value)


def _rivals(results: Results, part: int) -> list[Row]:
    """The most solvers that differ in `part` alone, on one cell, best first."""
    candidates = []
    for cell in sorted(results.cells, key=interest):
        rows = results.comparable(cell) + [row for row in results.timed(cell) if not row.exact]
        candidates += groups((row for row in rows if parts_of(row.solver)),
                             lambda row: _blank(row.solver, part))
    return max((rows for rows in candidates if len(rows) > 1), default=[], key=lambda rows: (
        any(row.solver == results.baseline for row in rows), len({row.traits.own for row in rows}),
        len(rows), any(row.solver == BITSET_BUCKET for row in rows)))


def _panel(chart: Chart, axes: Axes, pairs: list[tuple[Row, Estimate]]) -> None:
    for y, (row, ratio) in enumerate(pairs):
        dot(axes, row, ratio, y)
    name_rows(axes, [words.solver_label(row) for row, _ in pairs])
    factor_axis(axes, "x", "time against the solver on the line")
    if chart.in_column:
        column(axes, "factor", [words.factor(ratio.value) for _, ratio in pairs], 40)
        return
    column(axes, "time", [words.time_or_coverage(row) for row, _ in pairs], 56)
    column(axes, "factor", [words.with_interval(ratio, words.factor) if ratio.interval
                            else words.factor(ratio.value) for _, ratio in pairs], 195)


def draw(results: Results) -> Chart | None:
    rivals = {part: rows for part in _PART_NAMES if (rows := _rivals(results, part))}
    panels = {part: pairs for part, rows in rivals.items()
              if len(pairs := _against_one(results, rows)) > 1}
    if not panels:
        return None
    heights = [len(pairs) + 0.2 for pairs in panels.values()]
    partial = any(row.is_partial for pairs in panels.values() for row, _ in pairs)
    chart = Chart("What does one part change, with the other three fixed?",
                  f"{words.PAIRED} They need not equal the quotient of two median times. "
                  + "A solver that hit a limit shows how many instances it finished, and is "
                  "compared on those. " * partial + words.policy(results),
                  0.22 * sum(heights) + 0.85 * len(heights),
                  wide=need_a_page(row for pairs in panels.values() for row, _ in pairs))
    grid = chart.panels(len(panels), 1, gridspec_kw={"height_ratios": heights})
    for axes, (part, pairs) in zip(grid, panels.items()):
        _panel(chart, axes, pairs)
        workload = words.workload(results, pairs[0][0].cell)
        title(axes, f"{_PART_NAMES[part]}: {workload}", 42)
    part = next(iter(panels))
    first, second = rivals[part][:2]
    chart.answer = f"{_PART_NAMES[part]}: " + words.sentence(
        results, first.cell, [words.comparison(results, first, second)])
    chart.shown = [row for pairs in panels.values() for row, _ in pairs]
    return chart
