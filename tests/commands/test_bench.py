"""The Google Benchmark program, and the programs that a user's own parts get."""
import csv
import json
import os
import subprocess

import pytest

FORGETFUL = {**os.environ, "LOCKBENCH_FORGETFUL": "1"}


def run(program, *arguments, status=0, **options):
    result = subprocess.run([program, *arguments], capture_output=True, text=True, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


@pytest.fixture
def own(build):
    return build / "tests" / "algorithms"


def test_rows_have_counters_and_say_inexact(build):
    output = run(build / "bench", "--benchmark_filter=^astar.*/rank/bitset/bucket/judge",
                 "--benchmark_min_time=0.001", "--benchmark_format=json").stdout
    exact, eager = json.loads(output)["benchmarks"]
    assert exact["name"] == "astar/rank/bitset/bucket/judge/4x10" and "label" not in exact
    assert exact["expanded"] > 1 and exact["bytes"] > 1250 and exact["per_solve"] > 0
    assert "inexact" in eager["label"]


def test_the_tour_fits_a_console_and_its_commands_draw_it(build, tmp_path):
    for name in ("bench", "lockbench"):
        (tmp_path / name).symlink_to(build / name)
    quick = {**os.environ, "BENCHMARK_MIN_TIME": "0.001"}
    lines = run("./bench", "--benchmark_filter=astar", cwd=tmp_path, env=quick).stdout.splitlines()
    rows = [line.split()[0] for line in lines if line.startswith("astar")]
    assert max(map(len, lines)) <= 110 and len(rows) < 50
    assert set(rows[:4]) == {f"astar/rank/{seen}/{queue}/judge/4x10" for queue in ("heap", "bucket")
                             for seen in ("bitset", "flat_hash_set")}
    workloads = {row.split("/", 4)[4] for row in rows}
    assert {line.split()[0] for line in lines if "as fast as the slowest" in line} == workloads
    for command in (line for line in lines if line.startswith("  ./")):
        command += " --only head-to-head" * ("plot" in command)
        run("sh", "-c", command, cwd=tmp_path, env=quick)
    assert (tmp_path / "bench-report/figures/head-to-head.png").exists()
    assert len(run(build / "bench", "--benchmark_filter=^astar",
                   "--benchmark_list_tests").stdout.split()) > 3 * len(rows)


def test_the_json_has_preparation_and_a_busy_machine(build, lockbench, tmp_path):
    out = tmp_path / "out.json"
    run(build / "bench", "--benchmark_filter=^(jps|subgoal|contraction)/grid-maze",
        "--benchmark_min_time=0.001", f"--benchmark_out={out}")
    document = json.loads(out.read_text())
    for row in document["benchmarks"]:
        assert row["prepare_ns"] > 0 and row["queries"] == 100 and row["disturbed"] in (0, 1)
        row["disturbed"] = 1
    out.write_text(json.dumps(document))
    table = lockbench("table", out, "--format", "csv")
    assert all(float(row["prepare_ns"]) > 0 for row in csv.DictReader(table.stdout.splitlines()))
    assert "machine was busy" in table.stderr


def test_the_csv_reporter_takes_all_rows(build):
    output = run(build / "bench", "--benchmark_filter=^(auto|bitboard)/(judge|walls)/4x10",
                 "--benchmark_min_time=0.001", "--benchmark_format=csv").stdout
    assert [bool(row["expanded"]) for row in csv.DictReader(output.splitlines())] == [True] * 4


@pytest.mark.parametrize("flag", ["--benchmark_filter=nonesuch", "--benchmark_filter=(", "--fast",
                                  "--benchmark_format=xml", "--benchmark_out=/dev/null/out"])
def test_a_bad_filter_or_flag_fails(build, flag):
    assert run(build / "bench", flag, status=2).stderr


def test_the_output_file_is_checked_and_the_unit_honoured(build, lockbench, tmp_path):
    flags = "--benchmark_filter=^auto/judge/4x10", "--benchmark_min_time=0.001"
    assert "/dev/full" in run(build / "bench", *flags, "--benchmark_out=/dev/full", status=2).stderr
    out = tmp_path / "out.json"
    run(build / "bench", *flags, "--benchmark_time_unit=ms", "--benchmark_repetitions=2",
        f"--benchmark_out={out}")
    assert {row["time_unit"] for row in json.loads(out.read_text())["benchmarks"]} == {"ms"}
    assert "1 compared" in lockbench("compare", out, out, "--gate").stdout


def test_a_wrong_answer_fails(own):
    flags = ("--benchmark_filter=astar/rank/own_set/bucket/clustered", "--benchmark_min_time=0.001")
    run(own / "bench", *flags)
    assert "own_set" in run(own / "bench", *flags, env=FORGETFUL, status=1).stderr


def test_own_parts_get_the_contracts(own):
    output = run(own / "contract_tests").stdout
    assert "ok      seen set own_set" in output and "ok      open list own_list" in output
    assert "FAILED  seen set own_set" in run(own / "contract_tests", env=FORGETFUL, status=1).stdout


def test_own_parts_are_solvers(own):
    for name in ("astar/rank/own_set/bucket", "bfs/rank/own_set/ring",
                 "astar/rank/bitset/own_list", "bfs/rank/bitset/own_list"):
        assert run(own / "lockbench", "solve", "--solver", name, "--target", "0003",
                   "--deadends", "0001").stdout == "5\n"
