"""The grid domain from the command line: its files, rules and families."""
import json
import math

import pytest

from tests.bench.sweeps import rows

MAP = "type octile\nheight 4\nwidth 5\nmap\n.....\n.@...\n.....\n.....\n"
SCENARIO = ("version 1\n"
            "1\tmaps/a.map\t5\t4\t0\t0\t4\t3\t5.82843\n"
            "0\tmaps/a.map\t5\t4\t0\t0\t1\t1\t-1\n")
ANSWERS = "5.82842712\n-1\n"


def write(folder, map_text=MAP, scenario=SCENARIO, name="a.map"):
    (folder / name).write_bytes(map_text.encode())
    (folder / "a.map.scen").write_bytes(scenario.encode())
    return folder / "a.map.scen"


@pytest.mark.parametrize("solver", ["auto", "astar", "dijkstra", "contraction"])
def test_known_lengths(lockbench, tmp_path, solver):
    assert lockbench("solve", write(tmp_path), "--check", "--solver", solver).stdout == ANSWERS
    corner = lockbench("solve", "--domain", "grid", "--start", "0,0", "--target", "1,1",
                       "--solver", solver, "--json", "--path", input=".#\n..\n")
    answer = json.loads(corner.stdout)
    assert (answer["cost"], answer["path"]) == (2, ["0,0", "0,1", "1,1"])


LAKE = "W..W\nWW.W\nWWW.\n"
ON_THE_LAKE = "".join(f"0 a.map 4 3 {query}\n" for query in [
    "0 0 1 1 2", "0 1 2 2 2.41421356", "1 0 2 1 2", "1 1 1 0 -1", "0 0 3 0 -1", "3 0 3 0 0"])


@pytest.mark.parametrize("solver", ["auto", "astar", "contraction"])
def test_water_leads_to_water_only(lockbench, tmp_path, solver):
    said = lockbench("solve", write(tmp_path, LAKE, ON_THE_LAKE), "--check", "--solver", solver)
    assert list(map(float, said.stdout.split())) == [2, 2.41421356, 2, -1, -1, 0]


def test_a_sweep_on_water_finds_every_solver_right(lockbench, tmp_path):
    lockbench("sweep", "--families", f"file:{write(tmp_path, LAKE, ON_THE_LAKE)}", "--out",
              tmp_path / "out")
    assert {(row["status"], row["cost"]) for row in rows(tmp_path / "out/counts.csv", instance="1")
            } == {("ok", "2.41421356")}


@pytest.mark.parametrize("ends, status", [("0 0 4 1", 0), ("0 0 0 0", 0), ("0 0 1 0", 1)])
def test_a_stated_0_between_two_cells_means_no_path(lockbench, tmp_path, ends, status):
    lockbench("solve", write(tmp_path, "..@..\n..@..\n", f"0 a.map 5 2 {ends} 0\n"), "--check",
              status=status)


def test_four_moves(lockbench, tmp_path):
    write(tmp_path)
    ends = ["--start", "0,0", "--target", "4,3"]
    assert lockbench("solve", tmp_path / "a.map", *ends, "--moves", 4).stdout == "7\n"
    assert "4 or 8" in lockbench("solve", tmp_path / "a.map", *ends, "--moves", 6, status=2).stderr


@pytest.mark.parametrize("length, status", [("5.83", 0), ("5.8", 0), ("5.82842712", 0),
                                            ("5.82", 1), ("6", 1), ("5.82943", 1), ("-1", 1)])
def test_check_allows_only_rounding(lockbench, tmp_path, length, status):
    scenario = write(tmp_path, scenario=SCENARIO.replace("5.82843", length))
    assert lockbench("solve", scenario, "--check", status=status).stdout == ANSWERS


@pytest.mark.parametrize("change", [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", " \t\n"),
    lambda text: "\n" + text.replace("\n", "\n\n"),
    lambda text: text.rstrip("\n"),
    lambda text: text.replace("\t", "  ").replace("version 1", "version 1.0"),
    lambda text: text.replace("height 4\nwidth 5", "width 5\nheight 4"),
    lambda text: text.replace("maps/a.map", "elsewhere/other name.map"),
    lambda text: text.replace(".@...", "GT.S."),
    lambda text: text.replace("type octile\nheight 4\nwidth 5\nmap\n", ""),
])
def test_files_as_people_save_them(lockbench, tmp_path, change):
    scenario = write(tmp_path, change(MAP), change(SCENARIO))
    assert lockbench("solve", scenario, "--check").stdout == ANSWERS


def test_finding_the_map(lockbench, tmp_path):
    named = SCENARIO.replace("maps/a.map", "C:\\my maps\\level 2.map")
    assert lockbench("solve", write(tmp_path, scenario=named, name="level 2.map")).stdout == ANSWERS
    scenario = write(tmp_path, name="b.txt")
    assert "a.map.scen:2: the map" in lockbench("solve", scenario, status=2).stderr
    assert lockbench("solve", scenario, "--map", tmp_path / "b.txt").stdout == ANSWERS


def test_a_scenario_of_several_maps(lockbench, tmp_path):
    scenario = write(tmp_path, scenario=SCENARIO + "0 b.map 5 4 0 0 4 3 5.24264\n")
    assert "a.map.scen:4: this query is for" in lockbench("solve", scenario, status=2).stderr
    (tmp_path / "b.map").write_text(MAP.replace("@", "."))
    assert lockbench("solve", scenario, "--check").stdout == ANSWERS + "5.24264069\n"


@pytest.mark.parametrize("first, second, status", [
    ("b.map", "a.map", 2), ("dao/a.map", "da2/a.map", 2), ("maps/a.map", "./a.map", 0)])
def test_one_file_does_not_stand_for_two_maps(lockbench, tmp_path, first, second, status):
    scenario = write(tmp_path, scenario=f"0 {first} 5 4 0 0 1 0 1\n0 {second} 5 4 0 0 1 0 1\n")
    for flags in [], ["--map", tmp_path / "a.map"]:
        said = lockbench("solve", scenario, *flags, status=status).stderr
        assert ("cannot be both" in said) == bool(status)


def test_blanks_are_no_cells(lockbench):
    assert "only walls" in lockbench("solve", "--domain", "grid", "--start", "0,0", "--target",
                                     "0,1", input="  #\n  #\n", status=2).stderr


@pytest.mark.parametrize("old, new, message", [
    (".@...", ".@..", "a.map:6: the row has 4 cells"),
    (".@...\n", "", "a.map:7: the map ends after 3 of its 4 rows"),
    ("height 4", "height 3", "a.map:8: there are more rows"),
    (".@...", ".x...", 'a.map:6: unknown terrain "x" in column 2'),
    ("width 5\n", "", "a.map:4: the header gives no width"),
    ("height 4\nwidth 5", "height 1000000\nwidth 1000000", "a.map:3: the map is too large"),
    ("height 4", "height 99999999999999999999", "a.map:2: the height must be"),
    ("4\t3\t5.8", "5\t3\t5.8", "a.map.scen:2: the target 5,3 is off the map"),
    ("5\t4\t0\t0\t4", "5\t4\t-1\t0\t4", "a.map.scen:2: the start -1,0 is off the map"),
    ("5\t4\t0\t0\t4", "6\t4\t0\t0\t4", "a.map.scen:2: the query is for a map of 6x4"),
    ("\t1\t-1\n", "", "a.map.scen:3: the line may be cut short"),
    ("5.82843", "5,82843", "a.map.scen:2: the length must be"),
])
def test_bad_files(lockbench, tmp_path, old, new, message):
    scenario = write(tmp_path, MAP.replace(old, new), SCENARIO.replace(old, new))
    result = lockbench("solve", scenario, status=2)
    assert message in result.stderr and result.stdout == ""


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("family", ["uniform", "rooms", "maze", "sealed-target"])
def test_families_keep_their_promises_and_read_back(lockbench, tmp_path, family, moves):
    recipe = ["--domain", "grid", "--family", family, "--shape", "70x45", "--count", 30,
              "--moves", moves]
    answers = lockbench("solve", *recipe).stdout
    assert [float(cost) > 0 for cost in answers.split()] == [family != "sealed-target"] * 30
    lockbench("generate", *recipe, "--out", tmp_path / "g")
    assert answers == lockbench("solve", tmp_path / "g.map.scen", "--moves", moves, "--check",
                                "--solver", "dijkstra").stdout
    if family == "uniform":
        assert math.isclose((tmp_path / "g.map").read_text().count("@") / 3150, 0.2, abs_tol=0.03)


def test_published_lengths(lockbench, cases):
    scenarios = sorted((cases / "grids").glob("*.scen"))
    assert scenarios
    for scenario in scenarios:
        wrong = scenario.name == "battleground.map.scen"
        result = lockbench("solve", scenario, "--check", status=int(wrong))
        assert ("62 " in result.stderr) == wrong


@pytest.mark.parametrize("limit", [[], ["--max-memory", "300K"]])
def test_queries_that_take_turns_between_maps_are_answered_in_order(lockbench, tmp_path, limit):
    for wall in range(12):
        lines = ["." * 100] * 100
        lines[1] = "@" * wall + "." * (100 - wall)
        (tmp_path / f"m{wall}.map").write_text("\n".join(lines))
    walls = [i * 5 % 12 for i in range(60)]
    (tmp_path / "all.scen").write_text(
        "".join(f"0 m{wall}.map 100 100 0 0 0 2 {2 * wall + 2}\n" for wall in walls))
    said = lockbench("solve", tmp_path / "all.scen", "--check", *limit)
    assert list(map(float, said.stdout.split())) == [2 * wall + 2 for wall in walls]


@pytest.mark.parametrize("limit", ["1500K", "2300K", "9M"])
def test_auto_finds_a_path_within_any_memory_that_serves_jps(lockbench, limit):
    query = ("solve", "--domain", "grid", "--family", "sealed-target", "--shape", "256x256",
             "--path", "--max-memory", limit)
    assert lockbench(*query).stdout == lockbench(*query, "--solver", "jps").stdout == "-1\n"
