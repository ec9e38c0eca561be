"""The ranking by total time, its crossovers, and the verdict in the terminal and the report."""
import html
import io
import re
from pathlib import Path

import numpy
import pandas
import pytest

import lockbench as package
from lockbench.analysis.csv_file import text_field
from lockbench.analysis.folder import csv_files, is_worth_pairing, read_folder
from lockbench.analysis.ranking import crossovers, rank_measurements, total_ns
from lockbench.analysis.results import Batches, Row
from lockbench.analysis.selection import read_results
from lockbench.analysis.terminal import print_rankings
from lockbench.analysis.verdict import verdict
from lockbench.plots.report.page import page

REFERENCE = Path(__file__).parents[2] / "results/reference"


def said(path):
    return ["; ".join(map("".join, entry.sentences))
            for entry in verdict(read_results(path)).entries]


def test_exact_solvers_are_ranked_by_what_they_solved_and_then_by_time(folder):
    results = package.load_results(folder.add(
        {"slow": 1500, "fast": 1000, "near": 1010, "broken": 100, "stopped": 100, "eager": 500},
        solvable=0.7, facts={"broken": {"wrong": 1}, "stopped": {"batches": 4}}).write())
    summary = results.summary.fillna(0)
    assert [(row.solver, row.rank, row.verdict, row.ratio_to_best > 0)
            for row in summary.itertuples()] == [
        ("fast", 1, "best", True), ("near", 2, "no clear difference", True),
        ("slow", 3, "slower", True), ("stopped", 4, "behind", True),
        ("eager", 0, "inexact", True), ("broken", 0, "not ranked", False)]
    assert set(summary.best) == {"fast"} and set(summary.solvable_share) == {0.7}
    assert list(summary.loc[0, ["median_ns", "mean_ns", "workload_ns"]]) == [1000, 1550, 15500]
    assert summary.ratio_to_best[2] == 1.5 and summary.wrong_share[4] == 0.1
    assert len(results.ratios) == 10


def test_a_cell_without_a_ranked_solver_has_no_best(folder):
    summary = package.load_results(folder.add({"eager": 1000}).write()).summary
    assert summary.best.isna().all() and list(summary.median_ns) == [1000]


def test_solvers_that_differ_in_one_part_are_paired():
    assert is_worth_pairing("bfs/rank/bitset/ring", "bfs/rank/bytes/ring")
    assert is_worth_pairing("astar/rank/bitset/heap", "astar/packed/flat_hash_set/bucket")
    assert is_worth_pairing("boost-graph", "auto")
    assert not is_worth_pairing("bfs/rank/bitset/ring", "bfs/table/bytes/ring")


def test_a_large_cell_pairs_its_best_composed_solver_with_all(folder):
    folder.add({"auto": 1000, **{f"{i}/a/b/{i}": 2000 + 1000 * i for i in range(12)}})
    baselines = list(package.load_results(folder.write()).ratios.baseline)
    assert (baselines.count("0/a/b/0"), baselines.count("1/a/b/1")) == (11, 0)


def test_users_text_stays_text_in_csv():
    assert list(map(text_field, ['file:a,"b"', "=1+1", "a;b"])) == [
        '"file:a,""b"""', "'=1+1", '"a;b"']


def add_map(folder, queries, **more):
    """Mean times of 155, 31 and 3.1 µs: contraction catches up with jps at 43.5 queries."""
    times = {"astar/rank/array/heap": (1e5, None), "jps": (2e4, 5000),
             "contraction": (2e3, 1_218_650), **more}
    return folder.add({name: time for name, (time, _) in times.items()}, domain="grid",
                      facts={name: {"prepare_ns": prepare} for name, (_, prepare) in times.items()},
                      query_count=queries).write()


@pytest.mark.parametrize("queries, best", [(1, "jps"), (43, "jps"), (44, "contraction")])
def test_preparation_counts_and_pays_against_the_best_other_solver(folder, queries, best):
    path = add_map(folder, queries)
    summary = package.load_results(path).summary.set_index("solver")
    assert summary.index[0] == best and summary.workload_ns.is_monotonic_increasing
    assert list(summary.workload_ns) == pytest.approx(
        list(summary.prepare_ns.fillna(0) + queries * summary.mean_ns))
    assert list(summary.ratio_to_best) == pytest.approx(
        list(summary.workload_ns / summary.workload_ns.min()), rel=1e-5)
    assert summary.pays_after["contraction"] == 44
    assert re.fullmatch(f"for {queries} quer(y|ies) use {best}, .*; up to 43 queries use jps; "
                        "beyond that, contraction", said(path)[0])


def test_a_solver_that_is_never_the_best_never_pays(folder):
    summary = package.load_results(add_map(folder, 100, middling=(1e4, 1_000_000))).summary
    assert list(summary[summary.pays_after.isna()].solver) == ["middling", "astar/rank/array/heap"]


def test_auto_does_not_hide_the_crossing_of_the_solver_that_it_chose(folder):
    path = add_map(folder, 1000, auto=(1990, 1_200_000))
    rows = {row.solver: row for row in read_results(path).rows()}
    assert (rows["auto"].rank, rows["auto"].pays_after, rows["contraction"].pays_after) == (
        1, 43, 44)
    assert said(path)[0].endswith("up to 43 queries use jps; beyond that, contraction")


def test_auto_takes_over_itself_where_it_is_clearly_the_faster(folder):
    path = add_map(folder, 10_000, auto=(500, 1_400_000))
    assert said(path)[0].endswith("use contraction; beyond that, auto")


def test_a_rare_long_query_counts_in_full(folder):
    folder.add({"steady": 2000, "skewed": 1000})
    folder.tables["timings"][-1]["total_ns"] *= 16
    rows = {row.solver: row for row in read_results(folder.write()).rows()}
    assert rows["skewed"].time.value < rows["steady"].time.value and rows["steady"].rank == 1


def test_each_stretch_of_queries_has_the_solver_of_least_total_time(folder):
    random = numpy.random.RandomState(752)
    for seed in range(100):
        folder.add({f"s{i}": 10 ** random.uniform(3, 5) for i in range(5)}, seed=seed,
                   facts={f"s{i}": {"prepare_ns": int(10 ** random.uniform(3, 7))}
                          for i in range(1, 5)}, query_count=10 ** 9)
    results = read_results(folder.write())
    stretches = {cell: crossovers(results.ranked(cell)) for cell in results.cells}
    assert sum(len(each) > 2 for each in stretches.values()) > 5
    for cell, its in stretches.items():
        for before, after in zip(its, its[1:]):
            for row, queries in (before.row, after.first - 1), (after.row, after.first):
                assert row is min(results.ranked(cell), key=lambda each: total_ns(each, queries))
            assert after.row.pays_after == after.first


@pytest.mark.parametrize("prepare_ns", [0, 100, 10_000])
@pytest.mark.parametrize("batches, size", [(10, 10), (20, 1), (100, 1)])
def test_the_interval_of_the_workload_holds_the_truth(batches, size, prepare_ns):
    """Instances are skewed, and not alike for both solvers; preparation is timed once, with noise.
    The mean of such times has a lopsided error, so few instances give somewhat under 95%."""
    random = numpy.random.RandomState(752)
    mean = numpy.exp((1 + 0.3 ** 2) / 2)
    truth = (prepare_ns + 100 * mean) / (100 * 3 * mean)

    def row(hardness, preparation):
        times = (hardness * numpy.exp(0.3 * random.randn(batches, size))).sum(axis=1)
        return Row(None, "", None, True, {}, Batches(numpy.full(batches, size), times, *[None] * 6),
                   100, time=True, prepare_ns=preparation * numpy.exp(0.1 * random.randn()))

    held = 0
    for hardness in numpy.exp(random.randn(1000, batches, size)):
        ratio = row(hardness, prepare_ns).workload_ratio(row(3 * hardness, 0))
        held += ratio.low <= truth <= ratio.high
    assert 905 <= held <= 975


def test_the_terminal_and_the_report_give_one_verdict(capfd):
    measurements = read_folder(REFERENCE)
    results = rank_measurements(measurements)
    assert print_rankings(measurements, results, "here") == 0
    printed = capfd.readouterr().out.split("\nVerdict")[1].splitlines()
    printed = [line for line in printed if line.startswith("  ")]
    section = page(read_results(REFERENCE), []).split('class="verdict">')[1].split("</dl>")[0]
    section = section.replace("</p><p>", "; ")
    shown = [html.unescape(re.sub("<[^>]*>", "", entry.replace("</dt>", " ")))
             for entry in section.split("<dt>")[1:]]
    assert [" ".join(line.split()) for line in printed] == shown and len(shown) > 10

    # The shipped summary is what its measurements give today.
    fresh = b"".join(csv_files(measurements, results)["summary.csv"])
    pandas.testing.assert_frame_equal(pandas.read_csv(REFERENCE / "summary.csv"),
                                      pandas.read_csv(io.BytesIO(fresh)), rtol=1e-4)
