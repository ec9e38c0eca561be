"""A heat map of solvers by workloads: each time as a multiple of the workload's best."""
from __future__ import annotations

from collections import Counter

import numpy
from matplotlib.colors import BoundaryNorm, ListedColormap

from lockbench.analysis import words
from lockbench.analysis.results import Results, Row

from ..choose import reading_order, showcase
from ..draw.chart import Axes, Chart
from ..draw.marks import name_rows
from ..draw.theme import INK, MUTED, plain, scaled

_MOST_COLUMNS = 18
_MOST_ROWS = 80
_LEAST_ROWS = 7  # as tall as the key needs
_BOUNDS = [1, 1.5, 3, 10, 30, 100, 1000]
# ColorBrewer's YlGnBu: the darker, the nearer to the best.
_SHADES = ["#0c2c84", "#225ea8", "#41b6c4", "#7fcdbb", "#c7e9b4", "#edf8b1", "#ffffd9"]
_DARK_BELOW = 3
_FAILURES = {"unsupported": "n/a", "ok": "·"}


def _multiple(row: Row | None) -> float | None:
    return row.to_best.value if row and row.time and row.to_best else None


def _write_entry(axes: Axes, x: int, y: int, row: Row) -> None:
    multiple = _multiple(row)
    if multiple is None and row.is_partial:
        text, colour = f"{row.solved}/{row.instances}", MUTED
    elif multiple is None:
        text, colour = _FAILURES.get(row.status, plain(row.status, 8)), MUTED
    else:
        text = (words.count(float(f"{multiple:.2g}")) if multiple >= 9995
                else words.number(round(multiple)) if multiple >= 9.95
                else f"{multiple:.1f}" if multiple >= 0.1 else "<0.1")
        text = "best" if row.verdict == "best" else "≈best" if row.ties_with_best else text
        colour = "white" if row.exact and multiple < _DARK_BELOW else INK
    axes.text(x, y, text, ha="center", va="center", size=scaled(7.5), color=colour,
              weight="bold" if row.verdict == "best" else "normal", in_layout=False)


def _answer(results: Results) -> str:
    contests = [rows for cell in results.cells if len(rows := results.ranked(cell)) > 1]
    wins = Counter(rows[0].solver for rows in contests
                   if all(row.verdict == "slower" for row in rows[1:]))
    clauses = [f"{solver} wins {count}" for solver, count in wins.most_common()]
    if undecided := len(contests) - sum(wins.values()):
        clauses.append(f"the intervals allow no single winner in {undecided}")
    return (f"Of the {words.plural(len(contests), 'workload')} with two or more ranked solvers "
            f"(not every solver ran each), {'; '.join(clauses)}.")


def draw(results: Results) -> Chart | None:
    cells = [cell for cell in showcase(results, results.solvers(), _MOST_COLUMNS)
             if len(results.ranked(cell)) > 1]
    if len(cells) < 2:
        return None
    cells.sort(key=reading_order)
    # Down the page as on the fullest workload, which also puts inexact solvers last.
    fullest = sorted(cells, key=lambda cell: -len(results.timed(cell)))
    listed = [row for cell in fullest for row in results.standings(cell)]
    solvers = sorted({row.solver: row for row in listed}.values(),
                     key=lambda row: not row.exact)[:_MOST_ROWS]

    names = [plain(words.workload(results, cell, ["domain"])) for cell in cells]
    height = 2.1 + 0.06 * max(0, max(map(len, names)) - 30) + 0.205 * max(len(solvers), _LEAST_ROWS)
    partial = any(results.partial(cell) for cell in cells)
    chart = Chart("Who wins where?",
                  f"Total time for {words.queries(listed)} and any preparation, as a multiple of "
                  "the best exact solver's; the report's table has the intervals and every "
                  "workload. ≈best: no clear difference from the best. Blank: not run. n/a: not "
                  "supported. "
                  + "7/10: finished 7 of 10 instances within the limits. " * partial
                  + "Inexact solvers are not shaded and never win.",
                  height, _answer(results), wide=True)
    axes, = chart.panels(1, 1)
    shades = numpy.full((len(solvers), len(cells)), numpy.nan)
    for y, solver in enumerate(solvers):
        for x, cell in enumerate(cells):
            if row := results.cells[cell].get(solver.solver):
                _write_entry(axes, x, y, row)
                if row.exact and (multiple := _multiple(row)):
                    shades[y, x] = max(multiple, 1)
    mesh = axes.pcolormesh(numpy.arange(len(cells) + 1) - 0.5, numpy.arange(len(solvers) + 1) - 0.5,
                           shades, cmap=ListedColormap(_SHADES), edgecolors="white", linewidth=0.8,
                           norm=BoundaryNorm(_BOUNDS, len(_SHADES), extend="max"))
    name_rows(axes, list(map(words.solver_label, solvers)))
    axes.set_xticks(range(len(cells)), names, rotation=50, ha="left",
                    rotation_mode="anchor", size=scaled(8))
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    axes.grid(False)
    key = chart.figure.colorbar(mesh, cax=axes.inset_axes([1.03, 0, 0.025, 1]), format="%g×",
                                label="total time against the best")
    key.ax.invert_yaxis()
    key.outline.set_visible(False)
    chart.shown = [row for row in listed if any(row.solver == each.solver for each in solvers)]
    return chart
