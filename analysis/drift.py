"""Tells a solver's own change between two runs from the machine's drift. docs/method.md gives the
method, under "Between two runs"."""
from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy

from .estimates import MISS_RATE, Array, Estimate, TrimmedMean, student_quantile, trimmed_mean

UNKNOWN_DRIFT = 2  # a machine's speed differs by up to this factor between two runs

# A solver's speed also differs from one process to the next, by the luck of its addresses and its
# neighbours. All its batches share that, so only the scatter among solvers and cells shows it.
_FEWEST_FOR_SCATTER = 5
_LEAST_SCATTER = 0.015
_UNKNOWN_SCATTER = 0.03
_SCATTER_FREEDOM = 12  # its tails are heavier than a normal's
# Against a control, both have their luck; and most solvers may have changed, each by another
# amount, which is no luck at all.
_LEAST_CONTROLLED_SCATTER = 0.04
_MOST_CONTROLLED_SCATTER = 0.08
# A busy machine does not slow all code alike: a solver's own shift is off by this share of the
# common one. From twenty runs of the quick study, as is the share of the batches that are calm.
_UNEVEN_SHIFT = 0.1
_BATCHES_FOR_EACH_CALM = 3
_FEWEST_CALM_BATCHES = 8

# For each solver of a cell, log(new time / old time) of each batch; NaN where one is missing.
LogRatios = Mapping[str, Array]


class CellChange(NamedTuple):
    shift: float | None  # common to the cell; None for a lone solver
    is_controlled: bool  # the shift is that of controls, which have no ratio
    ratios: dict[str, Estimate]  # new over old, without the shift


class Changes(NamedTuple):
    cells: list[CellChange]
    overall: dict[str, Estimate]  # for each solver that has company in several cells


class _Residuals(NamedTuple):
    """A cell's log-ratios without the common shift."""
    shift: float | None
    is_controlled: bool
    solvers: dict[str, Array]  # two rows: the values, and the size of each one's shift


def _remove_shift(cell: LogRatios, controls: Collection[str]) -> _Residuals:
    """Batch by batch, since a machine also drifts within a cell."""
    timed = {name: values for name, values in cell.items() if not numpy.isnan(values).all()}
    is_controlled = any(name in controls for name in timed)
    witnesses = numpy.array([values for name, values in timed.items()
                             if name in controls or not is_controlled], ndmin=2)
    counts = (~numpy.isnan(witnesses)).sum(axis=0)
    has_shift = counts >= (1 if is_controlled else 2)
    if not has_shift.any():
        return _Residuals(None, False, {
            name: numpy.outer([1, 0], values[~numpy.isnan(values)])
            for name, values in timed.items()})
    shifts = numpy.nanmedian(witnesses[:, has_shift], axis=0)
    # The median of two lies halfway; doubling judges each against the other.
    scale = numpy.where((counts[has_shift] == 2) & (not is_controlled), 2, 1)
    solvers = {}
    for name, values in timed.items():
        own = (values[has_shift] - shifts) * scale
        if name not in controls and (known := ~numpy.isnan(own)).any():
            solvers[name] = numpy.array([own[known], abs(shifts[known])])
    return _Residuals(math.exp(trimmed_mean(shifts).value), is_controlled, solvers)


def _scatter(means: Iterable[TrimmedMean]) -> float:
    """The standard deviation, from the median deviation, which a few real changes cannot move."""
    values = numpy.array([mean.value for mean in means])
    if len(values) < _FEWEST_FOR_SCATTER:
        return 0
    return 1.4826 * float(numpy.median(abs(values - numpy.median(values))))


def _scatter_among(means: Collection[TrimmedMean], is_controlled: bool) -> float:
    if is_controlled:
        return min(max(_scatter(means), _LEAST_CONTROLLED_SCATTER), _MOST_CONTROLLED_SCATTER)
    if len(means) < _FEWEST_FOR_SCATTER:
        return _UNKNOWN_SCATTER
    return max(_scatter(means), _LEAST_SCATTER)


def _ratio(mean: TrimmedMean, scatter: float, miss_rate: float, slack: float = 0) -> Estimate:
    return Estimate.from_log(mean.value, slack + math.hypot(
        student_quantile(miss_rate, mean.freedom) * mean.standard_error,
        student_quantile(miss_rate, _SCATTER_FREEDOM) * scatter) if mean.freedom else None)


def _change_by_cell(cells: Sequence[_Residuals], miss_rate: float) -> list[CellChange]:
    means = [{name: trimmed_mean(values) for name, (values, _) in cell.solvers.items()}
             for cell in cells]
    across_cells = {name: _scatter(its[name] for its in means if name in its)
                    for name in set().union(*means)}
    miss_rate /= max(1, sum(map(len, means)))
    changes = []
    for cell, its_means in zip(cells, means):
        among = _scatter_among(its_means.values(), cell.is_controlled)
        slack = 0 if cell.shift else math.log(UNKNOWN_DRIFT)
        changes.append(CellChange(cell.shift, cell.is_controlled, {
            name: _ratio(mean, max(among, across_cells[name]), miss_rate, slack)
            for name, mean in its_means.items()}))
    return changes


def _change_overall(cells: Sequence[_Residuals], miss_rate: float) -> dict[str, Estimate]:
    """Over many cells there are enough batches to keep only those in which the machine's speed
    differed least."""
    pooled = defaultdict(list)
    for cell in cells:
        for name, residuals in cell.solvers.items() if cell.shift else ():
            pooled[name].append(residuals)
    means, uneven = {}, {}
    for name, parts in sorted(pooled.items()):
        values, drifts = numpy.hstack(parts)
        calm = drifts.argsort(kind="stable")[:max(_FEWEST_CALM_BATCHES,
                                                  len(values) // _BATCHES_FOR_EACH_CALM)]
        means[name] = trimmed_mean(values[calm])
        uneven[name] = _UNEVEN_SHIFT * drifts[calm[len(calm) // 2]]
    among = _scatter_among(means.values(), any(cell.is_controlled for cell in cells))
    return {name: _ratio(mean, max(among, uneven[name]), miss_rate / len(means))
            for name, mean in means.items() if len(pooled[name]) > 1}


def separate_drift(cells: Iterable[LogRatios], controls: Collection[str] = ()) -> Changes:
    """All the intervals hold together at 95% (Bonferroni): each of the two kinds gets half the
    misses. In a cell that has `controls`, solvers known not to have changed, they set the shift."""
    residuals = [_remove_shift(cell, controls) for cell in cells]
    return Changes(_change_by_cell(residuals, MISS_RATE / 2),
                   _change_overall(residuals, MISS_RATE / 2))
