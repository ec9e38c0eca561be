"""Time against memory for every solver, with the front of those that nothing beats on both."""
from __future__ import annotations

from collections.abc import Sequence

from lockbench.analysis import solvers, words
from lockbench.analysis.results import Results, Row, time_of

from ..choose import showcase
from ..draw.chart import Chart
from ..draw.looks import look_of
from ..draw.marks import TIME, curve, log_axis, title
from ..draw.point_labels import PointLabel
from ..draw.theme import MUTED, on_paper, scaled

_LANDMARKS = [solvers.TEXTBOOK, solvers.TUNED_BFS, solvers.TWO_ENDED, solvers.BITSET_BUCKET,
              solvers.BITSET_HEAP, solvers.HASH_BUCKET, "astar/rank/set/bucket", "bitboard", "auto",
              "boost-graph"]
_NAME_ALL_UP_TO = 12


def _front(rows: Sequence[Row]) -> list[Row]:
    """The exact solvers that are faster than all that need less memory, smallest first."""
    front: list[Row] = []
    for row in sorted(rows, key=lambda row: (row.peak_bytes, time_of(row))):
        if row.exact and (not front or time_of(row) < time_of(front[-1])):
            front.append(row)
    return front


def draw(results: Results) -> Chart | None:
    cells = showcase(results, results.solvers(), 1)
    rows = [row for cell in cells for row in results.timed(cell) if row.peak_bytes]
    front = _front(rows)
    if len(rows) < 2 or not front:
        return None
    chart = Chart("What does speed cost in memory?",
                  "Grey discs mark the exact solvers that no other beats on both memory and "
                  "median time. Solvers with no counted memory, such as IDA*, are left out. "
                  f"{words.INTERVALS} {words.policy(results)}", 5.2)
    axes, = chart.panels(1, 1)
    axes.plot([row.peak_bytes for row in front], list(map(time_of, front)), "o", color=MUTED,
              markersize=scaled(13), markeredgewidth=0, alpha=0.3)
    for row in front + [row for row in rows if row not in front]:
        peak = row.peak_bytes or 0
        named = (row in front or row.solver in _LANDMARKS or row.traits.own
                 or len(rows) <= (_NAME_ALL_UP_TO if row.cell.is_lock else 2 * _NAME_ALL_UP_TO))
        curve(axes, [(peak, row.time)], **look_of(row))
        chart.point_labels.append(
            PointLabel(axes, peak, time_of(row), words.solver_label(row) if named else ""))
    log_axis(axes, "x", "peak bytes allocated (log scale)", words.size, margin=0.2)
    log_axis(axes, "y", TIME, words.duration)
    title(axes, words.workload(results, cells[0]), 80)
    if not on_paper():  # where colours may not tell kinds apart
        chart.explain_kinds(rows)
    chart.answer = words.sentence(results, cells[0], [
        f"{row.solver} has the {merit} ({words.size(row.peak_bytes or 0)}, "
        f"{words.duration(time_of(row))})"
        for row, merit in [(front[0], "least memory"), (front[-1], "lowest median time")]])
    chart.shown = rows
    return chart
