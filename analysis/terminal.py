"""What `sweep` and `merge` print: each cell's ranking, the warnings and the verdict."""
from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import words
from .console import CHECK_FAILED, DONE, note, say
from .estimates import Estimate
from .measurements import BUSY, CellMeasurements, Measurements
from .ranking import crossovers
from .results import Results, Row
from .verdict import across_seeds, verdict

# A longer ranking shows only each cell's first places and its failures.
_MOST_ROWS_IN_FULL = 150
_FIRST_PLACES = 3


def plain(text: str) -> str:
    """With units in ASCII, and with no character of a user's name that could steer a terminal."""
    text = re.sub("(?<=[0-9])×", "x", text).replace("\u00a0µs", " us").replace("\u00a0", " ")
    return re.sub("[\x00-\x1f\x7f]", "?", text)


def print_lines(lines: Sequence[str]) -> None:
    say("".join(plain(line).rstrip() + "\n" for line in lines))


def format_ratio(ratio: Estimate | None) -> str:
    """Such as "1.52 (1.48 to 1.57)"."""
    if ratio is None:
        return ""
    return words.with_interval(ratio, words.multiple) if ratio.interval else words.multiple(
        ratio.value)


def aligned(columns: dict[str, list[str]], left: Sequence[str]) -> list[str]:
    """Under their headings, and to the right unless named in `left`. An empty one is left out."""
    padded = [[(text.ljust if heading in left else text.rjust)(max(map(len, [heading, *texts])))
               for text in [heading, *texts]] for heading, texts in columns.items() if any(texts)]
    return ["  ".join(line) for line in zip(*padded)]


def _remark(row: Row) -> str:
    remarks = [row.verdict, *(f"{status} {row.statuses[status]} of {row.instances}"
                              for status in ("wrong", "error", "limit", "unsupported")
                              if row.statuses[status])]
    if row.bound and row.cost_ratio:
        remarks.append(words.excess(row))
    if row.pays_after:
        remarks.append(f"paid after {words.plural(row.pays_after, 'query')}")
    return ", ".join(remarks)


def _duration(nanoseconds: float | None) -> str:
    return "" if nanoseconds is None else words.duration(nanoseconds)


def _count(value: float | None) -> str:
    return "" if value is None else words.count(value)


def _ranking(rows: Sequence[Row]) -> list[str]:
    return aligned({
        "rank": [str(row.rank or "") for row in rows],
        "solver": [row.solver for row in rows],
        "solved": [words.coverage(row) if row.common else "" for row in rows],
        "total": [_duration(row.workload_ns) for row in rows],
        "prepare": [_duration(row.prepare_ns) for row in rows],
        "mean": [_duration(row.compared_ns) for row in rows],
        "memory": ["" if row.peak_bytes is None else words.size(row.peak_bytes) for row in rows],
        "expanded": [_count(row.compared_expanded) for row in rows],
        "each": [_duration(max(0, row.mean_ns - row.load.value) / row.expanded)
                 if row.mean_ns and row.load and row.expanded else "" for row in rows],
        "loading": [f"{min(1, row.load.value / row.mean_ns):.0%}" if row.mean_ns and row.load
                    else "" for row in rows],
        "ratio to best (95%)": ["1" if row.rank == 1 else format_ratio(row.to_best)
                                for row in rows],
        "verdict": list(map(_remark, rows))}, left=["solver", "ratio to best (95%)", "verdict"])


def _profiles(rows: Sequence[Row]) -> list[str]:
    profiles = {row.solver: row.profile for row in rows if row.profile}
    return aligned({
        "a solve": list(profiles),
        **{name.replace("_", " "): [_count(getattr(each, name)) for each in profiles.values()]
           for name in ("instructions", "cache_misses", "branch_misses")},
        "source": [each.source + " (simulated)" * (each.source == "callgrind")
                   for each in profiles.values()]}, left=["a solve", "source"])


def _cell_lines(results: Results, cell: CellMeasurements, in_full: bool) -> Iterator[str]:
    plan, busy_share = cell.plan, cell.busy_share()
    rows = results.standings(plan.cell)
    shown = [row for place, row in enumerate(rows) if in_full or place < _FIRST_PLACES
             or row.promises and row.status in ("error", "wrong")]
    yield (plan.cell.label(results.has_several_seeds)
           + f" (busy: {busy_share:.0%} of its batches were disturbed)" * bool(busy_share)
           + f", for {words.plural(plan.query_count, 'query')} ({words.timed(plan.cell)})")
    yield from _ranking(shown)
    if note_on_limits := words.on_common(rows):
        yield "      " + note_on_limits
    if len(shown) < len(rows):
        yield f"      and {len(rows) - len(shown)} more in summary.csv"
    if plan.rounds > 1 and cell.timed.any():
        yield ("      timed repeatedly: the intervals cover the machine's noise on these instances "
               "alone")
    yield from ("      " + line for line in _profiles(shown))
    yield ""


def _verdict_lines(results: Results, folder: str) -> Iterator[str]:
    if seeds := across_seeds(results):
        yield "Across seeds:"
        yield from (f"  {name}: {text}" for name, (_, text) in seeds.items())
        yield ""
    entries, remarks = verdict(results)
    width = max(len(entry.subject) for entry in entries)
    yield f"Verdict, from {words.plural(len(results.cells), 'workload')}:"
    for subject, sentences in entries:
        yield f"  {subject:<{width}}  {'; '.join(map(''.join, sentences))}"
    yield from remarks
    yield from (warning for warning in results.warnings if warning.startswith(BUSY))
    yield f"The results are in {folder}; `lockbench plot` draws them as a report."


def print_rankings(measurements: Measurements, results: Results, folder: str) -> int:
    """Gives the exit status, which says whether an exact solver answered wrongly."""
    in_full = len(results.rows()) <= _MOST_ROWS_IN_FULL
    print_lines([line for cell in measurements.cells
                 for line in _cell_lines(results, cell, in_full)])
    for warning in results.warnings:
        note(warning, "warning")
    # One cell's ranking says it all, unless another number of queries would change it.
    if len(results.cells) > 1 or any(crossovers(results.ranked(cell)) for cell in results.cells):
        print_lines(list(_verdict_lines(results, folder)))
    note(folder, "results")
    if wrong := results.wrong_answers():
        note(f"solvers gave {wrong} wrong answers; the instances are in "
             f"{Path(folder) / 'wrong'}")
    return CHECK_FAILED if wrong else DONE
