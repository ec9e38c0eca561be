"""The one verdict: which solver to use on which workload. The terminal prints it as text, and the
report as HTML."""
from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from . import words
from .cell import Cell
from .ranking import Stretch, crossovers
from .results import Results, Row, multiple_of_best
from .solvers import AUTO, PYTHON_TEXTBOOK, TEXTBOOK, is_python, is_raced_file, parts_of

_MOST_WORKLOADS = 14  # so that the terminal's verdict, with its other lines, has at most 20

# Names for the cells that share a line, from the coarsest to the finest.
_GROUPINGS: list[Callable[[Cell], str]] = [
    lambda cell: cell.domain + " paths" * cell.has_paths,
    lambda cell: f"{cell.domain} {cell.family}" + " paths" * cell.has_paths,
    lambda cell: f"{cell.domain} {cell.family} {cell.shape}" + " paths" * cell.has_paths,
    Cell.label]

Item = TypeVar("Item")


class Name(str):
    """Of a solver, which the report sets as code."""


Sentence = list[str]  # in pieces


class Entry(NamedTuple):
    subject: str
    sentences: list[Sentence]


class Verdict(NamedTuple):
    entries: list[Entry]
    remarks: list[str]


def groups(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    found: dict[Hashable, list[Item]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return list(found.values())


def _workloads(cells: Sequence[Cell]) -> list[tuple[str, list[Cell]]]:
    """Splits each domain as finely as the room allows, those with the fewest workloads first."""
    domains = groups(cells, _GROUPINGS[0])[:_MOST_WORKLOADS]
    chosen = [[(_GROUPINGS[0](its[0]), its)] for its in domains]
    for name_of in _GROUPINGS[1:]:
        finer = [[(name_of(alike[0]), alike) for alike in groups(its, name_of)] for its in domains]
        for place in sorted(range(len(domains)), key=lambda place: len(finer[place])):
            if sum(map(len, chosen)) - len(chosen[place]) + len(finer[place]) <= _MOST_WORKLOADS:
                chosen[place] = finer[place]
    return [workload for its in chosen for workload in its]


def _unbeaten(rows: Iterable[Row]) -> int:
    return sum(row.verdict != "slower" for row in rows)


def _contenders(results: Results, cells: Iterable[Cell]) -> list[list[Row]]:
    """Each solver's ranked rows, by the number of their cells and then by their geometric mean. But
    one that is never clearly beaten comes first."""
    by_solver = groups((row for cell in cells for row in results.ranked(cell)),
                       lambda row: row.solver)
    by_solver.sort(key=lambda rows: (-len(rows), sum(math.log(multiple_of_best(row))
                                                     for row in rows)))
    return sorted(by_solver, key=lambda rows: _unbeaten(rows) < len(by_solver[0]))


def by_number_of_queries(stretches: Sequence[Stretch]) -> Sentence:
    """Such as "up to 43 queries use jps; beyond that, contraction"."""
    sentence: Sentence = []
    for stretch, following in zip(stretches, stretches[1:]):
        sentence += [f"up to {words.plural(following.first - 1, 'query')} use ",
                     Name(stretch.row.solver), "; "]
    return [*sentence, "beyond that, ", Name(stretches[-1].row.solver)]


def _lead(best: Sequence[Row], others: Sequence[Sequence[Row]]) -> Sentence:
    """Over the next best; for a specialised solver, over the best that is made of parts."""
    own = {row.cell: row for row in best}
    rivals = [shared for rows in others if (shared := [row for row in rows if row.cell in own])]
    if not rivals:
        return [", the only one ranked"]
    composed = [rows for rows in rivals if parts_of(rows[0].solver)]
    rival = composed[0] if composed and not parts_of(best[0].solver) else rivals[0]
    ratios = [ratio for row in rival if (ratio := row.workload_ratio(own[row.cell]))]
    factor = statistics.geometric_mean(ratio.value for ratio in ratios)
    if all(ratio.is_tie for ratio in ratios):
        return [" or ", Name(rival[0].solver), ": no clear difference"]
    if 0.98 < factor < 1.02:
        return [" or ", Name(rival[0].solver), ": as fast on average"]
    if factor < 1:
        return [", though ", Name(rival[0].solver),
                f" is {words.multiple(1 / factor)} times as fast on average"]
    return [f", {words.multiple(factor)} times as fast as ", Name(rival[0].solver)]


def _exception(results: Results, best: Sequence[Row]) -> Sentence:
    """Where following the advice costs the most."""
    if not (beaten := [row for row in best if row.verdict == "slower"]):
        return []
    worst = max(beaten, key=multiple_of_best)
    others = f" ({words.plural(len(beaten) - 1, 'other workload')} also had a faster solver)"
    return [f"but on {words.workload(results, worst.cell, ['domain'])}, use ",
            Name(results.ranked(worst.cell)[0].solver),
            f", {words.multiple(multiple_of_best(worst))} times as fast",
            others * (len(beaten) > 1)]


def _advice(results: Results, cells: Sequence[Cell]) -> list[Sentence]:
    # A contest among solvers made of parts does not say what is fastest of all.
    contests = [cell for cell in cells if not all(map(parts_of, results.cells[cell]))
                and results.ranked(cell)] or cells
    if not (contenders := _contenders(results, contests)):
        most = [row for cell in cells[:1] for row in results.partial(cell)[:1] if len(cells) == 1]
        return [["no exact solver answered every instance"],
                *([Name(row.solver), f" solved the most, {words.coverage(row)}"] for row in most)]
    best, *others = contenders
    sentences = [["use ", Name(best[0].solver), *_lead(best, others)]]
    if any(row.prepare_ns for rows in contenders for row in rows):
        sentences[0].insert(0, f"for {words.queries(best)} ")
    if unranked := len(contests) - len(best):
        sentences.append([f"it is not ranked on {unranked} of the {len(contests)} workloads"])
    if exception := _exception(results, best):
        sentences.append(exception)
    # The largest world has the most to lose by a wrong choice.
    for cell in sorted(contests, key=lambda cell: -cell.size):
        if stretches := crossovers(results.ranked(cell)):
            where = f"on {words.workload(results, cell, ['domain'])}, " * (len(cells) > 1)
            return [*sentences, [where, *by_number_of_queries(stretches)]]
    return sentences


def across_seeds(results: Results) -> dict[str, tuple[bool, str]]:
    """For each workload that ran with several seeds: whether its verdict holds, and in words."""
    found = {}
    for cells in groups(results.cells, Cell.label):
        if len(cells) < 2 or not (contenders := _contenders(results, cells)):
            continue
        holds = _unbeaten(contenders[0]) == len(cells)
        winners = ("".join(row.solver for row in results.ranked(cell)[:1]) or "none"
                   for cell in cells)
        found[cells[0].label()] = holds, (
            f"holds for all {len(cells)} seeds: none clearly beats {contenders[0][0].solver}"
            if holds else "depends on the seed: " + ", ".join(
                f"{winner} with seed {cell.seed}" for winner, cell in zip(winners, cells)))
    return found


def _of_raced_file(results: Results, row: Row) -> Entry:
    """Like beside like: across languages, a factor is mostly the language's."""
    if not row.workload:
        return Entry(row.solver, [[f"was not timed ({row.status})"]])
    in_python = is_python(row.solver)
    language = "Python" if in_python else "C++"
    peers: dict[str, list[Row]] = defaultdict(list)
    for other in results.ranked(row.cell):
        if other is not row and is_python(other.solver) == in_python:
            peers["file" if is_raced_file(other.solver) else other.solver].append(other)
    titles = {"file": f"the best other file in {language}", AUTO: "our fastest",
              PYTHON_TEXTBOOK if in_python else TEXTBOOK: f"the textbook BFS in {language}"}
    time = words.with_interval(row.workload.scaled(1 / row.query_count), words.duration)
    return Entry(row.solver, [[f"takes {time} a call"], *(
        [f"{words.against(row.workload_ratio(other), other.solver)}: {title}"]
        for key, title in titles.items() for other in peers[key][:1])])


def verdict(results: Results) -> Verdict:
    if results.is_race:
        return Verdict([_of_raced_file(results, row) for cell in results.cells
                        for row in results.standings(cell) if is_raced_file(row.solver)], [])
    # Where one solver ran alone, there was nothing to choose.
    cells = sorted([cell for cell, rows in results.cells.items() if len(rows) > 1] or results.cells,
                   key=Cell.order)
    remarks = [words.what_was_timed(cells)]
    if seeds := across_seeds(results):
        remarks.append(f"The verdict holds across seeds for "
                       f"{sum(holds for holds, _ in seeds.values())} of {len(seeds)} workloads.")
    if wrong := results.wrong_answers():
        remarks.append(f"Solvers gave {wrong} wrong answers.")
    return Verdict([Entry(name, _advice(results, its)) for name, its in _workloads(cells)],
                   remarks)
