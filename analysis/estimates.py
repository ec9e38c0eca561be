"""Every estimator, with its 95% interval. docs/method.md says what each is used for."""
from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

MISS_RATE = 0.05  # the share of intervals that may miss the true value
NO_DIFFERENCE = "no clear difference"
_NORMAL_QUANTILE = 1.959963984540054
_MOST_FREEDOM = 1000  # beyond it, Student's quantile changes by about 0.1%


@dataclass(frozen=True)
class Estimate:
    """A value and its interval, which too few data do not give."""
    value: float
    interval: tuple[float, float] | None = None

    @staticmethod
    def from_log(centre: float, half_width: float | None) -> Estimate:
        if half_width is None:
            return Estimate(math.exp(centre))
        half_width = min(half_width, 300)  # two batches can give one beyond any float
        return Estimate(math.exp(centre),
                        (math.exp(centre - half_width), math.exp(centre + half_width)))

    @property
    def low(self) -> float:
        return min(self.value, self.interval[0]) if self.interval else self.value

    @property
    def high(self) -> float:
        return max(self.value, self.interval[1]) if self.interval else self.value

    def scaled(self, factor: float) -> Estimate:
        return Estimate(self.value * factor,
                        self.interval and (self.low * factor, self.high * factor))

    def inverse(self) -> Estimate:
        return Estimate(1 / self.value, self.interval and (1 / self.high, 1 / self.low))

    @property
    def verdict(self) -> str:
        """Of a ratio of times: "faster" or "slower" only if the whole interval says so."""
        if self.interval and self.high < 1:
            return "faster"
        return "slower" if self.interval and self.low > 1 else NO_DIFFERENCE

    @property
    def is_tie(self) -> bool:
        """Of a ratio. Without an interval there is no verdict either way, only the factor."""
        return self.interval is not None and self.verdict == NO_DIFFERENCE


def value_and_ends(estimate: Estimate | None) -> tuple[float | None, float | None, float | None]:
    """As files store it, with None for what is missing."""
    if estimate is None:
        return None, None, None
    low, high = estimate.interval or (None, None)
    return estimate.value, low, high


def _student_mass(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) tan(angle)), which is a finite series in the angle's cosine."""
    odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


@cache
def student_quantile(miss_rate: float, freedom: int) -> float:
    """Student's t exceeds this in size with probability `miss_rate`. Found by bisection, so that
    SciPy is not needed."""
    freedom = min(freedom, _MOST_FREEDOM)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        if _student_mass(middle, freedom) < 1 - miss_rate:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(low)


def median(values: ArrayLike) -> Estimate:
    """Of at least one value; the interval needs six, and assumes no distribution.

    The k-th values from both ends miss the median with probability 2 P(Binomial(n, 1/2) < k).
    Interpolating between two k (Hettmansperger and Sheather) brings that to the miss rate."""
    ordered: list[float] = numpy.sort(values).tolist()
    count, outside, miss = len(ordered), 0, 0.0
    middle = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    log_step = (1 - count) * math.log(2)
    while miss + math.exp(log_step) <= MISS_RATE:
        miss += math.exp(log_step)
        log_step += math.log((count - outside) / (outside + 1))
        outside += 1
    if not outside:
        return Estimate(middle)
    part = (MISS_RATE - miss) / math.exp(log_step)
    inward = (count - outside) * part / (outside + (count - 2 * outside) * part)
    low, high = (ends[outside - 1] + inward * (ends[outside] - ends[outside - 1])
                 for ends in (ordered, ordered[::-1]))
    return Estimate(middle, (low, high))


def share(hits: int, trials: int) -> Estimate | None:
    """With Wilson's score interval."""
    if not trials:
        return None
    value, pull = hits / trials, _NORMAL_QUANTILE ** 2 / trials
    centre = (value + pull / 2) / (1 + pull)
    half = math.sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull)
    return Estimate(value, (centre - half if hits else 0, centre + half if hits < trials else 1))


class TrimmedMean(NamedTuple):
    value: float
    standard_error: float
    freedom: int  # 0 for a single value, which has no standard error


def trimmed_mean(values: ArrayLike) -> TrimmedMean:
    """The mean without the lowest and the highest fifth, which a stalled batch cannot move. The
    standard error is Yuen's, from the variance of the winsorised values."""
    ordered = numpy.sort(values)
    cut = len(ordered) // 5
    kept = ordered[cut:len(ordered) - cut]
    if len(kept) < 2:
        return TrimmedMean(float(kept[0]), 0, 0)
    squares = len(ordered) * ordered.clip(kept[0], kept[-1]).var()
    return TrimmedMean(float(kept.mean()), math.sqrt(squares / len(kept) / (len(kept) - 1)),
                       len(kept) - 1)


def typical_ratio(quotients: Array) -> Estimate | None:
    """The trimmed geometric mean of paired quotients; the interval needs two."""
    if not len(quotients):
        return None
    mean = trimmed_mean(numpy.log(quotients))
    return Estimate.from_log(mean.value, student_quantile(MISS_RATE, mean.freedom)
                             * mean.standard_error if mean.freedom else None)


def ratio_of_sums(numerators: Array, denominators: Array, common_error: float = 0) -> Estimate:
    """Of at least one pair of positive numbers; the interval needs two.

    The standard error of its logarithm is the delete-one jackknife's. `common_error` is a further
    one that all pairs share, and that their scatter therefore cannot show."""
    top, bottom, count = numerators.sum(), denominators.sum(), len(numerators)
    value = float(top / bottom)
    if count < 2:
        return Estimate(value)
    leaving_one_out = numpy.log((top - numerators) / (bottom - denominators))
    error = math.sqrt((count - 1) * leaving_one_out.var())
    return Estimate.from_log(0, math.hypot(student_quantile(MISS_RATE, count - 1) * error,
                                           _NORMAL_QUANTILE * common_error)).scaled(value)
