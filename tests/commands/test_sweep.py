"""lockbench sweep: studies, rows, statuses and refusals."""
import json
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

from tests.bench.sweeps import (ASTAR, STUDY, calm, contents, edit_rows, one_line, planted, rows,
                                run_of, same_counts)

FILES = ["counts.csv", "ratios.csv", "run.json", "summary.csv", "timings.csv"]


def test_writes_a_documented_folder_whatever_the_jobs(lockbench, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    ranking = lockbench("sweep", *STUDY, "--jobs", 1, "--out", one).stdout
    lockbench("sweep", *STUDY, "--jobs", 2, "--out", two, env={**os.environ, "LC_ALL": "de_DE"})
    assert same_counts(one, two)
    assert sorted(os.listdir(one)) == FILES
    assert ranking.count(" best\n") == 4
    assert len(rows(one / "counts.csv", status="ok")) == 4 * 3 * 20
    assert len(rows(one / "timings.csv", instances="2")) == 4 * 3 * 10
    assert len(rows(one / "ratios.csv")) == 4 * 3
    assert len(rows(one / "summary.csv", family="judge", density="", dead_count="")) == 3

    manual = (Path(__file__).parents[2] / "docs/results.md").read_text()
    run = json.loads((one / "run.json").read_text())
    for name in [*run, *(column for file in one.glob("*.csv") for column in rows(file)[0])]:
        assert f"`{name}`" in manual
    assert run["format"] == 3 and run["machines"][0]["vector_target"]
    assert str(tmp_path) not in json.dumps(run) and "/" not in run["flags"]


def test_rows_agree_with_solve(lockbench, tmp_path):
    lockbench("sweep", "--solvers", ASTAR, "--densities", 0.7, "--instances", 23, "--seed", 5,
              "--out", tmp_path)
    instances = lockbench("generate", "--density", 0.7, "--seed", 5, "--count", 23).stdout
    solved = lockbench("solve", "--solver", ASTAR, "--json", input=instances).stdout.splitlines()
    keys = ["turns", "expanded", "generated"]
    assert [[int(row[key]) for key in keys] for row in rows(tmp_path / "counts.csv")] == [
        [json.loads(line)[key] for key in keys] for line in solved]


def test_cell_sets_are_joined_and_flags_override_them(lockbench, tmp_path):
    study = tmp_path / "study.toml"
    study.write_text(f'''\ufeffname = "two grids"
        instances = 3
        max_memory = "500M"
        [[grid]]
        solvers = "{ASTAR}"
        densities = [0.1, 0]
        dead_counts = [7]
        [[grid]]
        solvers = ["auto", "^bitb"]
        densities = 0.1
        threads = [1, 2]
        instances = 4
        ''', newline="\r\n")
    lockbench("sweep", study, cwd=tmp_path)
    cells = json.loads((tmp_path / "results/two-grids/run.json").read_text())["study"]["cells"]
    assert [(cell["density"], cell["dead_count"], cell["threads"], cell["instances"],
             len(cell["solvers"])) for cell in cells] == [
        (0.1, None, 1, 4, 3), (0, None, 1, 3, 1), (None, 7, 1, 3, 1), (0.1, None, 2, 4, 2)]

    dry = lockbench("sweep", study, "--densities", 0.2, "--instances", 9, "--dry-run",
                    "--out", tmp_path / "dry").stdout
    assert re.search(r"uniform 4x10 density 0.2 +3 +9 ", dry)
    assert re.search(r"threads 2 .* runs alone\n2 cells: estimated time .* estimated memory", dry)
    assert not (tmp_path / "dry").exists()


def test_own_instances_make_a_cell_for_each_shape(lockbench, tmp_path):
    mine = tmp_path / "my, own.jsonl"
    mine.write_text('{"target":"0202","deadends":["0201"]}\n{"target":"55","deadends":[]}\n' * 2)
    study = tmp_path / "study.toml"
    study.write_text(f'[[grid]]\nsolvers = "{ASTAR}"\nfiles = ["{mine.name}"]\n')
    lockbench("sweep", study, "--out", tmp_path / "out")
    counts = rows(tmp_path / "out/counts.csv", family="file:my, own.jsonl")
    assert [(row["shape"], row["turns"]) for row in counts] == [("2x10", "10")] * 2 + [
        ("4x10", "4")] * 2
    mine.write_text(mine.read_text().replace("0201", "0102"))
    assert "content of file:my" in lockbench("sweep", study, "--out", tmp_path / "out",
                                             status=2).stderr


@pytest.mark.parametrize("text, cause", [
    ("", ":1: the study has no [[cells]]"),
    ("instanses = 3", ':1: unknown key "instanses"; did you mean "instances"?'),
    ('[[grid]]\nfamily = "judge"', ':2: unknown key "family"; did you mean "families"?'),
    ('[[grid]]\nfamilies = ["juge"]', 'did you mean "judge"?'),
    ('[[grid]]\nsolvers = "bitbord"', 'did you mean "bitboard"?'),
    ("[[grid]]\nseed = 2", ":2: seed belongs above the first [[grid]]"),
    ("[[grid]]\ndensities = [1.5]", ":2: densities must be a number from 0 to 1"),
    ("[[grid]]\ndensities = [nan]", ":2: densities must be a number from 0 to 1"),
    ("[[grid]]\nshapes = []", ":2: shapes is empty"),
    ("[[grid]]\ninstances = -1", ":2: instances must be a whole number"),
    ("[[grid]]\ndensities = [0.1,", "study.toml:2: "),
    ('[[grid]]\nfiles = ["absent.jsonl"]', "absent.jsonl"),
    (f"[[grid]]\nthreads = {list(range(1, 102))}\ndead_counts = {list(range(100))}", "10000 cells"),
    ("a" + ".a" * 30000 + " = 1", "dots"),
    ("a = " + "[" * 30000, "study.toml:1: "),
    ("#" * 70000, "64 KiB"),
], ids=lambda text: text[:24])
def test_a_bad_study_file_gets_one_line(lockbench, tmp_path, text, cause):
    (tmp_path / "study.toml").write_text(text)
    assert cause in one_line(lockbench("sweep", "study.toml", cwd=tmp_path, status=2))
    assert os.listdir(tmp_path) == ["study.toml"]


@pytest.mark.parametrize("flags, cause", [
    (["--densities", "1.5"], "from 0 to 1"),
    (["--families", "mase"], '"maze"'),
    (["--families", ""], "--families is empty"),
    (["--solvers", "nothing"], "nothing"),
    (["--families", "maze", "--shapes", "1x2"], "maze 1x2"),
    (["--dead-counts", "10000"], "dead count 10000"),
    (["--dead-counts", "1,000"], '"1,000" would be two'),
    (["--seed", "1", "--seeds", "1,2"], "not both"),
    (["--extend", "--shard", "1/2"], "merge the shards first"),
    (["--out=", "--dry-run"], "--out is empty"),
    (["--query-count", "0"], "--query-count"),
    (["--jobs", "0"], "--jobs"),
    (["--shard", "4/3"], "from 1 to 3"),
    (["--out", "/dev/null/out"], "/dev/null/out"),
    (["absent.toml"], "absent.toml: No such file"),
])
def test_a_bad_flag_gets_one_line(lockbench, tmp_path, flags, cause):
    assert cause in one_line(lockbench("sweep", *flags, cwd=tmp_path, status=2))
    assert not os.listdir(tmp_path)


def test_inexact_answers_are_recorded_and_fail_nothing(lockbench, tmp_path):
    trap = tmp_path / "trap.jsonl"
    trap.write_text('{"target":"0212","deadends":["0001","0112","0211"]}\n')
    out = tmp_path / "out"
    ranking = lockbench("sweep", "--families", f"file:{trap}", "--out", out,
                        "--solvers", "^astar(-eager)?/rank/bitset/bucket$").stdout
    assert "inexact, wrong 1 of 1" in ranking
    assert [row["turns"] for row in rows(out / "counts.csv", status="wrong")] == ["7"]
    assert rows(out / "summary.csv", exact="false", verdict="inexact", rank="", wrong_share="1")
    assert not (out / "wrong").exists()


def test_limits_and_refusals_cost_only_their_own_rows(lockbench, tmp_path):
    lockbench("sweep", "--shapes", "16x10", "--dead-counts", 500, "--instances", 2,
              "--max-expanded", 5000, "--out", tmp_path, "--solvers",
              "^(astar/rank/(bitset|flat_hash_set)/bucket|bfs/(table/bitset|rank/flat.*t)/ring)$")
    assert {row["solver"]: (row["status"], row["rank"])
            for row in rows(tmp_path / "summary.csv")} == {
        "astar/rank/flat_hash_set/bucket": ("ok", "1"), ASTAR: ("limit", ""),
        "bfs/rank/flat_hash_set/ring": ("limit", ""), "bfs/table/bitset/ring": ("unsupported", "")}
    assert {row["turns"] for row in rows(tmp_path / "counts.csv", status="limit")} == {""}
    assert len(rows(tmp_path / "timings.csv")) == 2 * 2  # So few instances are timed twice.


@pytest.mark.parametrize("fault", ["throws", "throws-when-timed"])
def test_a_solver_that_throws_costs_only_its_own_rows(build, tmp_path, fault):
    assert "planted trouble" in planted(build, "sweep", *STUDY, "--out", tmp_path,
                                        fault=fault).stderr
    assert {row["solver"] for row in rows(tmp_path / "counts.csv", status="error")} == {"planted"}
    assert len(rows(tmp_path / "summary.csv", verdict="not ranked")) == 4
    assert len(rows(tmp_path / "summary.csv", status="ok")) == 4 * 3


@pytest.mark.parametrize("fault", ["wrong", "wrong-when-timed"])
def test_a_wrong_answer_saves_the_instance_and_exits_1(lockbench, build, tmp_path, fault):
    for _ in "first", "resumed":
        planted(build, "sweep", *STUDY, "--out", tmp_path, fault=fault, status=1)
    wrong = rows(tmp_path / "counts.csv", status="wrong")
    assert len(wrong) == len(os.listdir(tmp_path / "wrong"))
    assert len(rows(tmp_path / "summary.csv", solver="planted", rank="", status="wrong")) == 4
    saved = tmp_path / f"wrong/judge-4x10-instance-{wrong[-1]['instance']}.jsonl"
    assert int(lockbench("solve", saved).stdout) == int(wrong[-1]["turns"]) - 2


def test_never_mixes_into_a_folder_that_holds_something_else(lockbench, build, tmp_path):
    lockbench("sweep", *STUDY, "--out", tmp_path)
    before = contents(tmp_path)
    for flags, cause in [([*STUDY, "--seed", 2], "another study (seed 1, not 2)"),
                         ([*STUDY[:-1], 30], "instances 20, not 30"),
                         (["--solvers", ASTAR, *STUDY[2:]], "with the solver"),
                         ([*STUDY, "--max-expanded", 9], "max_expanded unset, not 9"),
                         ([*STUDY, "--shard", "1/2"], "another shard")]:
        assert cause in one_line(lockbench("sweep", *flags, "--out", tmp_path, status=2))
    assert "another build" in planted(build, "sweep", *STUDY, "--out", tmp_path, fault="",
                                      status=2).stderr
    assert contents(tmp_path) == before

    (tmp_path / "run.json").unlink()
    assert "not a result folder" in lockbench("sweep", *STUDY, "--out", tmp_path, status=2).stderr
    assert contents(tmp_path).items() < before.items()


def test_a_busy_machine_is_named_in_the_ranking_and_the_folder(lockbench, tmp_path):
    lockbench("sweep", *STUDY, "--out", tmp_path / "run")
    assert {row["disturbed"] for row in rows(tmp_path / "run/timings.csv")} <= {"0", "1"}
    quiet = lockbench("merge", calm(tmp_path / "run"), "--out", tmp_path / "quiet")
    assert "busy" not in (quiet.stdout + quiet.stderr).replace(str(tmp_path), "")

    edit_rows(tmp_path / "run/timings.csv", lambda row: {"disturbed": int(row["batch"]) % 2},
              family="judge")
    ranking = lockbench("merge", tmp_path / "run", "--out", tmp_path / "out").stdout
    assert "judge 4x10 (busy: 50% " in ranking and "was busy" in ranking.split("Verdict")[1]
    assert len(rows(tmp_path / "out/summary.csv", disturbed_share="0.5")) == 3
    assert ["was busy" in warning for warning in run_of(tmp_path / "out")["warnings"]] == [True]


def test_only_the_allowed_cores_count(lockbench, tmp_path):
    def on_one_core():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    said = lockbench("sweep", "--solvers", ASTAR, "--instances", 6, "--jobs", 2, "--out", tmp_path,
                     preexec_fn=on_one_core).stderr
    assert "--jobs 2 is more than the 1 core" in said
    assert run_of(tmp_path)["machines"][0]["cores"] == 1


def test_uses_fewer_threads_where_addresses_are_scarce(build, tmp_path):
    def run(*arguments):
        return subprocess.run(
            [build / "lockbench", *arguments], capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20)))
    if run("--version").returncode != 0:
        pytest.skip("a sanitizer needs more addresses")
    result = run("sweep", "--solvers", ASTAR, "--instances", "6", "--jobs", "64", "--out", tmp_path,
                 "--max-expanded", "10000", "--dead-counts", ",".join(map(str, range(16))))
    assert result.returncode == 0 and "threads asked for" in result.stderr


def test_a_draw_beyond_the_memory_limit_is_refused_at_once(lockbench, tmp_path):
    assert "this 7x10 maze needs" in one_line(lockbench(
        "sweep", "--solvers", "auto", "--families", "maze", "--shapes", "7x10",
        "--max-memory", "100M", cwd=tmp_path, status=3))
    assert not os.listdir(tmp_path)


def test_one_instance_is_timed_again_and_again(lockbench, tmp_path):
    result = lockbench("sweep", "--solvers", f"{ASTAR},auto", "--instances", 1, "--out", tmp_path)
    assert "noise on these instances alone" in result.stdout and "Verdict" not in result.stdout
    assert len(rows(tmp_path / "counts.csv")) == 2
    timed = rows(tmp_path / "timings.csv", solver="auto")
    assert [int(row["batch"]) for row in timed] == [*range(10)]
    assert all(row["median_low_ns"] for row in rows(tmp_path / "summary.csv"))


def test_a_cell_that_cannot_be_drawn_is_skipped(lockbench, tmp_path):
    said = lockbench("sweep", "--solvers", ASTAR, "--families", "walls", "--shapes", "16x2,2x10",
                     "--instances", 6, "--out", tmp_path).stderr
    assert "skipped walls 16x2" in said
    assert {row["shape"] for row in rows(tmp_path / "counts.csv")} == {"2x10"}


def test_a_verdict_is_short_and_says_whether_it_holds_across_seeds(lockbench, tmp_path):
    lockbench("sweep", "--solvers", f"{ASTAR},auto", "--instances", 6, "--seeds", "1,2", "--shapes",
              "2x10", "--dead-counts", ",".join(map(str, range(24))), "--out", tmp_path / "run")

    def set_time(row):
        upset = (row["dead_count"], row["seed"]) == ("7", "2")
        return {"total_ns": 3000 if (row["solver"] == "auto") == upset else 1000,
                "prepare_ns": ""}
    edit_rows(calm(tmp_path / "run") / "timings.csv", set_time)
    ranking, verdict = lockbench("merge", tmp_path / "run", "--out",
                                 tmp_path / "out").stdout.split("\nVerdict")
    assert f"count 7: depends on the seed: auto with seed 1, {ASTAR} with seed 2" in ranking
    assert verdict.count("\n") <= 20 and str(tmp_path / "out") in verdict
    assert f"use auto, {3 ** (46 / 48):.2f} times as fast as {ASTAR}; but on " in verdict
    assert re.search(f"7 deadends.* use {ASTAR}, 3(.00)? times as fast\n", verdict)
    assert "holds across seeds for 23 of 24" in verdict


def test_a_sorted_file_is_sampled_evenly_and_a_stopped_solver_keeps_a_ratio(lockbench, tmp_path):
    (tmp_path / "line.map").write_text("type octile\nheight 1\nwidth 99\nmap\n" + "." * 99 + "\n")
    (tmp_path / "line.map.scen").write_text("version 1\n" + "".join(
        f"0\tline.map\t99\t1\t0\t0\t{x}\t0\t{x}\n" for x in range(1, 81)))
    (tmp_path / "study.toml").write_text(
        'max_expanded = 40\n[[cells]]\nfiles = "line.map.scen"\nmoves = [4, 8]\ninstances = 8\n')
    slow = "astar/rank/array/heap"
    lockbench("sweep", "study.toml", "--solvers", "auto", "--solvers", slow, "--seeds", "1,2",
              "--out", "out", cwd=tmp_path)
    counts = rows(tmp_path / "out/counts.csv", domain="grid", settings="moves=4", solver="auto")
    assert [float(row["cost"]) for row in counts] == [*range(6, 81, 10)]
    stopped = rows(tmp_path / "out/summary.csv", solver=slow)
    assert [(row["ok"], row["limit"], row["rank"]) for row in stopped] == [("4", "4", "2")] * 2
    assert all(row["ratio_low"] for row in stopped)


def test_auto_is_told_the_number_of_queries_by_which_it_is_ranked(lockbench, tmp_path):
    lockbench("generate", "--domain", "grid", "--family", "rooms", "--shape", "128x128", "--count",
              500, "--out", tmp_path / "m")
    (tmp_path / "once.toml").write_text('query_count = 1\n[[cells]]\nfiles = "m.map.scen"\n')

    def sweep(out, *flags):
        lockbench("sweep", *flags, "--solvers", "auto,jps,contraction", "--instances", 10, "--out",
                  out, cwd=tmp_path)
        summary = {row["solver"]: row for row in rows(tmp_path / out / "summary.csv")}
        return summary["auto"]["query_count"], [
            name for name in ("jps", "contraction")
            if summary[name]["mean_expanded"] == summary["auto"]["mean_expanded"]]
    assert sweep("all", "--families", "file:m.map.scen") == ("500", ["contraction"])
    assert sweep("one", "once.toml") == ("1", ["jps"])
    assert sweep("many", "once.toml", "--query-count", 9000) == ("9000", ["contraction"])


def test_a_name_that_is_not_utf8_is_refused_at_the_start(lockbench, tmp_path):
    name = os.fsdecode(b"caf\xe9.jsonl")
    (tmp_path / name).write_text('{"target":"0202","deadends":["0201"]}\n')
    assert "UTF-8" in lockbench("sweep", "--families", f"file:{name}", cwd=tmp_path, status=2,
                                errors="replace").stderr
    assert os.listdir(tmp_path) == [name]
