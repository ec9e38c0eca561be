"""The usual advice on search, and the pair of solvers in a cell that tests each piece. Which part
follows a piece of advice is fixed beforehand, by a rule that a reader can follow too."""
from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

from lockbench.analysis.cell import Cell
from lockbench.analysis.estimates import Estimate
from lockbench.analysis.results import Results, Row
from lockbench.analysis.solvers import AUTO, Parts, parts_of, step_of

_SAME_STATES = 1.25  # a factor


class Change(NamedTuple):
    """Two solvers that differ in some kinds of part ("seen", "state/seen"), by one "step" of a
    ladder, or in any way (and `kind` is empty)."""
    kind: str
    follower: Row
    rival: Row

    def names(self) -> tuple[str, str]:
        """Of what differs."""
        follower, rival = ("/".join(getattr(parts_of(row.solver), kind, row.solver)
                                    for kind in self.kind.split("/"))
                           for row in (self.follower, self.rival))
        return follower, rival

    @property
    def is_partial(self) -> bool:
        return self.follower.is_partial or self.rival.is_partial

    @property
    def mixes_in_ties(self) -> bool:
        """Buckets that expand far fewer or more states than a heap also break ties otherwise."""
        counts = [row.batches.instance_expanded for row in (self.follower, self.rival)]
        both = (counts[0] >= 0) & (counts[1] >= 0)
        low, high = sorted(float(each[both].sum()) for each in counts)
        return _is_buckets_for_heap(self) and high > _SAME_STATES * low


class Finding(NamedTuple):
    change: Change
    speed_up: Estimate  # the rival's time over the follower's


Test = Callable[[Change], bool]


def _swaps(kind: str, followers: str, rivals: str) -> Test:
    return lambda change: (change.kind == kind and change.names()[0] in followers.split()
                           and change.names()[1] in rivals.split())


def _steps_to(name: str) -> Test:
    return lambda change: change.kind == "step" and change.follower.solver.endswith("-" + name)


def _is_buckets_for_heap(change: Change) -> bool:
    """Buckets where costs are small whole numbers, the queues on a map whose cells all cost the
    same, and else the radix heap."""
    cell = change.follower.cell
    has_costs = cell.family == "terrain" or cell.setting("terrain")
    advised = {"graph": "radix", "grid": "radix" if has_costs else "queues"}.get(cell.domain)
    return _swaps("open", advised or "bucket", "heap")(change)


def _dense_for_hashed(kind: str) -> Test:
    def test(change: Change) -> bool:
        follower, rival = change.follower.traits, change.rival.traits
        return (change.kind == kind and change.names()[0].split("/")[-1] in ("array", "bitset")
                and not rival.dense and follower.table == rival.table)
    return test


def _packed_for_loose(advised: str) -> Test:
    return lambda change: (change.kind == "state" and change.names()[0] == advised
                           and change.names()[1] not in ("packed", "rank", "table"))


def _is_from_both_ends(change: Change) -> bool:
    return change.kind == "search" and change.names() in [
        ("bibfs", "bfs"), ("bidijkstra", "dijkstra"), ("bae", "astar")]


def _is_prepared_for_unprepared(change: Change) -> bool:
    """`jps` only packs the map into bits, which takes less time than reading it."""
    return change.follower.solver == AUTO and not change.follower.cell.is_lock and (
        not change.rival.prepare_ns or change.rival.solver == "jps")


# A later test serves only where the cell has no pair for an earlier one.
ADVICE: dict[str, list[Test]] = {
    "Use an array, not a hash table": [_dense_for_hashed("seen"),
                                       # An array may need a state that is its index.
                                       _dense_for_hashed("state/seen")],
    "Replace the heap": [_is_buckets_for_heap, _swaps("open", "radix", "heap"),
                         _steps_to("buckets")],
    "Break ties towards the goal": [_swaps("open", "heap-deep", "heap"),
                                    _swaps("open", "heap-lifo", "heap"),
                                    _swaps("open", "bucket", "bucket-fifo")],
    "Pack a state into a word": [_packed_for_loose("packed"), _packed_for_loose("rank"),
                                 _steps_to("packed"), _swaps("state", "packed", "rank")],
    "Search from both ends": [_is_from_both_ends],
    "Prepare first": [_is_prepared_for_unprepared],
}


def _difference(follower: str, rival: str) -> str:
    upper, lower = step_of(follower), step_of(rival)
    if upper and lower and (upper.ladder, upper.number) == (lower.ladder, lower.number + 1):
        return "step"
    kinds = [kind for kind, one, other
             in zip(Parts._fields, parts_of(follower) or (), parts_of(rival) or ()) if one != other]
    return "/".join(kinds)


def _changes(rows: list[Row]) -> Iterator[Change]:
    """The strongest rival first, and for each rival the strongest follower."""
    for rival, follower in permutations(rows, 2):
        yield Change(_difference(follower.solver, rival.solver), follower, rival)


def _speed_up(results: Results, change: Change) -> Estimate | None:
    if change.kind:
        return results.ratio(change.rival, change.follower)
    return change.rival.workload_ratio(change.follower)  # with the preparation


def findings(results: Results, cell: Cell) -> dict[str, Finding]:
    """By advice, for as much of it as the cell can test."""
    changes = [change for change in _changes(results.comparable(cell))
               if change.kind or change.follower.solver == AUTO]
    found = {}
    for advice, tests in ADVICE.items():
        paired = (Finding(change, ratio) for test in tests for change in filter(test, changes)
                  if (ratio := _speed_up(results, change)))
        if finding := next(paired, None):
            found[advice] = finding
    return found
