"""The one ranking: by the instances solved, and then by the time of the whole workload, which is
preparation plus all its queries.

A solver's total time is a line over the number of queries. The ranking compares these lines at the
cell's `query_count`; `pays_after` and the crossovers come from their lower envelope."""
from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy

from .estimates import Array, median, ratio_of_sums, share
from .measurements import OK, STATUSES, CellMeasurements, Measurements, answered
from .results import Batches, Common, Results, Row
from .run import Run
from .solvers import AUTO, bound_of, traits_of


def _known(values: Array) -> Array:
    return numpy.asarray(values[~numpy.isnan(values)])


def _reduced(values: Array, how: str) -> float | None:
    known = _known(values)
    return float(getattr(known, how)()) if len(known) else None


def _summarise(cell: CellMeasurements, run: Run) -> Iterable[Row]:
    """What can be said of each solver by itself."""
    plan = cell.plan
    numbers, sizes = plan.instance_numbers(), numpy.tile(plan.batch_sizes(), plan.rounds)
    right = cell.counts["status"] == OK
    solvable = share(int((right & (cell.counts["cost"] != "-1")).any(axis=1).sum()),
                     int(right.any(axis=1).sum()))
    expanded = numpy.tile(numpy.add.reduceat(numpy.nan_to_num(cell.counts["expanded"]),
                                             plan.batch_starts()), (plan.rounds, 1))
    for column, solver in enumerate(plan.solvers):
        counts, timings = cell.counts[:, column], cell.timings[:, column]
        statuses = dict(zip(STATUSES, numpy.bincount(counts["status"],
                                                     minlength=len(STATUSES)).tolist()))
        promises, answers = solver not in run.study["inexact"], statuses["ok"] + statuses["wrong"]
        exact = promises and not bound_of(solver)
        # A coarse clock can read 0, which has no logarithm.
        batches = Batches(sizes, numpy.maximum(timings["total_ns"], 1), expanded[:, column],
                          numbers, counts["expanded"], counts["generated"], timings["instance_ns"],
                          answered(counts["status"]))
        # The batches that an unfinished solver got through are the easy ones, and a wrong answer
        # from an exact solver makes its time meaningless.
        has_times = batches and answers == plan.instances and not (promises and statuses["wrong"])
        loads = _known(timings["load_ns"] / sizes)
        peak_bytes = _reduced(timings["peak_bytes"], "max")
        prepare_bytes = _reduced(timings["prepare_bytes"], "max")
        most_expanded = _reduced(counts["expanded"], "max")
        ratios = _known(counts["cost_ratio"])
        yield Row(
            plan.cell, solver, traits_of(solver, run.parts), exact, statuses, batches,
            plan.query_count,
            time=median(batches.nanoseconds[batches.timed]) if has_times else None,
            mean_ns=float(numpy.nansum(batches.total_ns) / sizes[batches.timed].sum())
            if has_times else None,
            load=median(loads) if has_times and len(loads) else None,
            solvable=solvable, wrong=share(statuses["wrong"], answers),
            cost_ratio=ratio_of_sums(ratios, numpy.ones(len(ratios))) if len(ratios) else None,
            max_cost_ratio=_reduced(ratios, "max"), expanded=_reduced(counts["expanded"], "mean"),
            generated=_reduced(counts["generated"], "mean"), peak_bytes=peak_bytes,
            bytes_per_state=(peak_bytes - (prepare_bytes or 0)) / most_expanded
            if peak_bytes is not None and most_expanded else None,
            # A cell that was resumed has prepared more than once.
            prepare_ns=_reduced(timings["prepare_ns"], "min"), prepare_bytes=prepare_bytes,
            disturbed_share=_reduced(timings["disturbed"], "mean"),
            profile=cell.profiles.get(solver))


def total_ns(row: Row, queries: float) -> float:
    return (row.prepare_ns or 0) + queries * (row.mean_ns or 0)


def _rivals(row: Row, ranked: Sequence[Row]) -> list[Row]:
    """The other ranked solvers, but `auto` is no rival to one that prepares about as long. It is
    then that solver under another name, and where their lines cross is noise."""
    def are_twins(one: Row, other: Row) -> bool:
        return bool(one.solver == AUTO != other.solver and one.prepare_ns
                    and 0.5 <= (other.prepare_ns or 0) / one.prepare_ns <= 2)
    return [other for other in ranked if other is not row and not are_twins(row, other)
            and not any(are_twins(other, third) for third in ranked)]


def _best_range(row: Row, rivals: Iterable[Row]) -> tuple[int, float] | None:
    """The least and the most queries for which no rival takes less time in all."""
    least, most = 1.0, math.inf
    for rival in rivals:
        extra = (row.prepare_ns or 0) - (rival.prepare_ns or 0)
        saving = (rival.mean_ns or 0) - (row.mean_ns or 0)  # on each query
        if saving > 0:
            least = max(least, extra / saving)
        elif saving < 0:
            most = min(most, extra / saving)
        elif extra > 0:
            return None
    return (math.ceil(least), most) if math.ceil(least) <= most else None


def _on_common_instances(rows: list[Row]) -> list[Row]:
    if not any(row.is_partial for row in rows):
        return [replace(row, common=None) for row in rows]
    rivals = [row.batches for row in rows if row.is_partial or row.exact and row.time]
    solved = numpy.logical_and.reduce([each.answered for each in rivals])
    timed = numpy.logical_and.reduce([~numpy.isnan(each.instance_ns) for each in rivals])

    def mean(values: Array) -> float | None:
        return float(values.mean()) if len(values) and not numpy.isnan(values).any() else None

    return [replace(row, common=Common(
        int(solved.sum()), mean(row.batches.instance_ns[timed]) if row.is_comparable else None,
        mean(row.batches.instance_expanded[solved]), mean(row.batches.instance_generated[solved])))
        for row in rows]


def rank(rows: Iterable[Row]) -> dict[str, Row]:
    """Sets one cell's rows against each other, and gives them by name."""
    rows = _on_common_instances(sorted(rows, key=lambda row: row.solver))
    ranked = sorted((row for row in rows if row.exact and row.time),
                    key=lambda row: total_ns(row, row.query_count))
    leaders = ranked + sorted((row for row in rows if row.is_partial), key=lambda row: (
        -row.solved, (row.prepare_ns or 0) + row.query_count * (row.compared_ns or 0)))

    def pays_after(row: Row) -> int | None:
        if not row.prepare_ns or row not in ranked or not (rivals := _rivals(row, ranked)):
            return None
        found = _best_range(row, rivals)
        return found[0] if found else None

    return {row.solver: replace(row, rank=leaders.index(row) + 1 if row in leaders else None,
                                to_best=row.workload_ratio(leaders[0]) if leaders else None,
                                pays_after=pays_after(row)) for row in rows}


class Stretch(NamedTuple):
    """A solver that is the best from `first` queries, until the next stretch begins."""
    row: Row
    first: int


def crossovers(ranked: Sequence[Row]) -> list[Stretch]:
    """The best solver for each number of queries, from one upwards; empty if it is always the same.
    Beyond the cell's own number, a solver takes over only if its queries are clearly faster."""
    if not any(row.prepare_ns for row in ranked):
        return []
    contenders = [ranked[0], *_rivals(ranked[0], ranked)]
    if ranked[0].solver == AUTO:  # a twin that is as fast stands for it
        has_twin = any(row.verdict != "slower" and row not in contenders for row in ranked)
        contenders = list(ranked[1:] if has_twin else ranked)
    ranges = sorted(((found[0], place) for place, row in enumerate(contenders)
                     if (found := _best_range(row, contenders))))
    stretches: list[Stretch] = []
    for first, place in ranges:
        row = contenders[place]
        if stretches and first == stretches[-1].first:  # an exact tie
            continue
        if stretches and first > row.query_count:
            before = stretches[-1].row.batches
            shared = row.batches.shared(before)
            if ratio_of_sums(row.batches.total_ns[shared], before.total_ns[shared]).is_tie:
                break
        stretches.append(Stretch(row, first))
    return stretches if len(stretches) > 1 else []


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {item}" for key, item in value.items())
    return str(value)


def rank_measurements(measurements: Measurements) -> Results:
    run = measurements.run
    facts = [("Machine", machine) for machine in run.document["machines"]]
    facts += [(key.capitalize(), run.document[key])
              for key in ("jobs", "compiler", "flags", "libraries", "commit", "date")]
    return Results(run.study["name"],
                   {cell.plan.cell: rank(_summarise(cell, run)) for cell in measurements.cells},
                   [(label, _in_words(value)) for label, value in facts if value],
                   measurements.warnings())
