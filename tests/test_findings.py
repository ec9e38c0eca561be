"""Recomputes the figures of the README and of the findings from results/reference.

`PYTHONPATH=python python3 -m tests.test_findings` prints the tables for a new run.
"""
import re
from functools import cache
from pathlib import Path

import pytest

from lockbench.analysis.folder import read_folder
from lockbench.analysis.ranking import rank_measurements
from lockbench.analysis.words import duration

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = {"scipy": "SciPy", "networkx": "networkx", "igraph": "igraph"}


@cache
def results():
    return rank_measurements(read_folder(ROOT / "results/reference"))


def cells(domain, paths=False, **fields):
    """Each as its rows by solver."""
    found = [rows for cell, rows in results().cells.items()
             if cell.domain == domain and cell.has_paths == paths
             and all(getattr(cell, key) == value for key, value in fields.items())]
    assert found, (domain, fields)
    return found


def real(domain, paths=False):
    return cells(domain, paths, is_file=True)


def two_digits(value):
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:.{1 if rounded >= 1 else 2}f}"


def span(values, show=two_digits):
    if not values:
        return "declines"
    low, high = show(min(values)), show(max(values))
    return low if low == high else f"{low} to {high}"


def gains(workloads, solver, rival):
    """On the queries alone, of a typical batch."""
    return [results().ratio(rows[rival], rows[solver]).value for rows in workloads
            if solver in rows and rows[solver].time]


def total_gain(rows, rivals):
    """Of `auto` with its preparation, over the fastest of the rivals that finished."""
    return min(rows[rival].workload_ratio(rows["auto"]).value for rival in rivals
               if rows[rival].time)


def table(*lines):
    return "".join("| " + " | ".join(line) + " |\n" for line in lines)


def advice():
    maps, roads = real("grid"), real("graph")
    on_maps, on_roads = f"{len(maps)} real maps", f"{len(roads)} road networks"
    astar, dijkstra = "astar/rank/array/", "dijkstra/rank/array/"
    locks = [rows for rows in cells("lock", shape="4x10") if "boost-graph" in rows]

    def line(change, where, workloads, solver, rival):
        return change, where, span(gains(workloads, solver, rival))
    return table(
        line("A queue for each increase of f instead of a heap", on_maps, maps, astar + "queues",
             astar + "heap"),
        line("A radix heap instead of a binary heap", on_roads, roads, dijkstra + "radix",
             dijkstra + "heap"),
        line("", "A small maze", cells("grid", family="maze", shape="64x64"), astar + "radix",
             astar + "heap"),
        line("An array instead of Abseil's hash map", on_maps, maps, astar + "queues",
             "astar/rank/flat_hash_map/queues"),
        line("Breaking ties towards the goal", "An empty map", cells("grid", density=0),
             astar + "heap-deep", astar + "heap"),
        line("", on_maps, maps, astar + "heap-deep", astar + "heap"),
        line("A bitset and a bucket queue instead of Abseil's set and a heap",
             f"{len(locks)} kinds of lock", locks, "astar/rank/bitset/bucket",
             "astar/rank/flat_hash_set/heap"))


PLAIN = {"grid": ("Our jump point search (JPS)", "jps"),
         "graph": ("Our bidirectional Dijkstra", "bidijkstra/rank/array/radix")}


def preparation():
    def line(domain, name, rivals):
        queries = [rows["auto"].query_count for rows in real(domain)]
        where = f"{len(queries)} {'real maps' if domain == 'grid' else 'road networks'}"
        return (f"{where}, {span(queries, '{:,}'.format)} queries", name,
                *(span([total_gain(rows, rivals) for rows in real(domain, paths)])
                  for paths in (False, True)))
    return table(*(one for domain, (name, solver) in PLAIN.items() for one in [
        line(domain, name, [solver]),
        ("", *line(domain, "The best of SciPy, networkx and igraph", LIBRARIES)[1:])]))


def each_world():
    def line(rows, with_paths):
        auto, plain = rows["auto"], rows[PLAIN[rows["auto"].cell.domain][1]]
        pays_after = (auto.prepare_ns - (plain.prepare_ns or 0)) / (plain.mean_ns - auto.mean_ns)
        return (re.sub(r"file:|\..*", "", auto.cell.family), f"{auto.query_count:,}",
                *(duration(float(f"{time:.2g}"))
                  for time in (auto.prepare_ns, auto.mean_ns, with_paths["auto"].mean_ns)),
                *(two_digits(total_gain(one, [plain.solver])) for one in (rows, with_paths)),
                two_digits(pays_after))
    return table(*(line(*pair) for domain in PLAIN
                   for pair in zip(real(domain), real(domain, True))))


def libraries():
    def entry(workloads, rival, solver):
        return span([rows[rival].workload_ratio(rows[solver]).value for rows in workloads])
    return table(*((name, *(entry(real(domain) + real(domain, True), rival, solver)
                            for domain, plain in [("grid", "astar/rank/array/queues"),
                                                  ("graph", PLAIN["graph"][1])]
                            for solver in (plain, "auto")))
                   for rival, name in {**LIBRARIES, "boost-graph": "Boost.Graph"}.items()))


def queues():
    columns = [cells("graph", family="roads", shape=str(nodes), settings=f"max-weight={weight}")
               for nodes, weight in [(1000, 10_000), (10 ** 7, 10_000), (100_000, 1),
                                     (100_000, 2 ** 32 - 1)]] + [real("graph")]
    return table(*((f"`{queue}`", *(span(gains(column, f"dijkstra/rank/array/{queue}",
                                               "dijkstra/rank/array/heap")) for column in columns))
                   for queue in ("radix", "bucket", "heap4", "heap-indexed", "pairing-array",
                                 "fibonacci")))


def hash_tables():
    makers = {"probing_map": "ours, linear probing", "unordered_flat_map": "Boost",
              "unordered_dense": "ankerl", "dense_hash_map": "Google's sparsehash",
              "flat_hash_map": "Abseil", "robin_map": "Tessil"}
    workloads = [rows for rows in cells("tiles") if "astar/packed/robin_map/bucket" in rows]
    return table(*((f"`{name}` ({maker})", span(gains(workloads, f"astar/packed/{name}/bucket",
                                                      "astar/packed/unordered_map/bucket")))
                   for name, maker in makers.items()))


def the_lock():
    columns = [cells("lock", shape="4x10", family=family)
               for family in ("judge", "walls", "maze", "sealed-target")]
    return table(*((change, *(span(gains(column, solver, rival)) for column in columns))
                   for change, solver, rival in [
        ("A bitset instead of Abseil's hash set", "astar/rank/bitset/bucket",
         "astar/rank/flat_hash_set/bucket"),
        ("Buckets instead of a heap", "astar/rank/bitset/bucket", "astar/rank/bitset/heap"),
        ("Only the heap's ties, newest first", "astar/rank/bitset/heap-lifo",
         "astar/rank/bitset/heap"),
        ("BFS from both ends instead of A*", "bibfs/rank/bitset/ring", "astar/rank/bitset/bucket"),
        ("`auto` instead of the textbook BFS", "auto", "bfs/string/unordered_set/deque")]))


def lock_sizes():
    columns = [cells("lock", shape=shape, dead_count=500) for shape in ("4x10", "6x10", "7x10")]
    return table(*((f"`{seen}`", *(span(gains(column, f"astar/rank/{seen}/bucket",
                                              "astar/rank/probing_set/bucket"))
                                   for column in columns)) for seen in ("bitset", "bitset-undo")))


def eager_errors():
    rows = [row for row in results().rows() if row.solver.startswith("astar-eager/rank/")]
    worst = max((row for row in rows if row.wrong), key=lambda row: row.wrong.value)
    assert worst.cell.family == "walls"
    return f"{round(worst.wrong.value * worst.instances)} of {worst.instances} locks with walls"


def pattern_databases():
    rows, = real("tiles")
    gain = two_digits(rows["idastar"].workload_ratio(rows["auto"]).value)
    return (f"For {rows['auto'].query_count} standard 15-puzzles it is then {gain} times as fast "
            "as IDA* with the Manhattan distance. That is estimated from the "
            f"{rows['idastar'].solved} of {rows['auto'].solved} sampled boards")


def worst_of_auto():
    def worst(workloads):
        return two_digits(max(rows["auto"].to_best.value for rows in workloads if "auto" in rows))
    drawn = [rows for cell, rows in results().cells.items() if not cell.is_file]
    files = [rows for cell, rows in results().cells.items() if cell.is_file]
    return f"at most {worst(files)} times the best time, and on generated ones {worst(drawn)}"


def burns_steps():
    idastar, astar = (span(gains(cells("tiles"), f"burns-{name}-{last}", f"burns-{name}-1-base"))
                      for name, last in [("idastar", "5-templates"), ("astar", "7-buckets")])
    return f"IDA* {idastar} times as fast, and A* {astar} times"


CLAIMS = {"README.md": [advice, preparation, pattern_databases, eager_errors],
          "docs/findings.md": [each_world, libraries, queues, hash_tables, the_lock, lock_sizes,
                               burns_steps, worst_of_auto]}


def unwrapped(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page, claim", [(page, one) for page in CLAIMS for one in CLAIMS[page]])
def test_a_page_has_the_figures_of_the_stored_run(page, claim):
    assert unwrapped(claim()) in unwrapped((ROOT / page).read_text())


def test_the_findings_of_the_readme_have_no_other_figure():
    text = (ROOT / "README.md").read_text().split("\n## Findings\n")[1].split("\n## ")[0]
    for claim in CLAIMS["README.md"]:
        text = unwrapped(text).replace(unwrapped(claim()), "")
    assert re.findall(r"\d\S*", text) == ["1"]  # "below 1" explains a factor


if __name__ == "__main__":
    for claims in CLAIMS.values():
        print(*(claim() for claim in claims), sep="\n")
