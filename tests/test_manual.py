"""Runs each page's `sh` and `python` examples in order, in a folder like the checkout.

A block marked `output` shows lines that the example before it must print, in that order.
"""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```(sh|python|output)\n(.*?)^```$", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page, build, tmp_path, request):
    if "import lockbench" in page.read_text():
        request.getfixturevalue("module")
    for folder in ("examples", "studies", "results/reference"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "build").symlink_to(build)
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}",
                   "PYTHONPATH": os.environ.get("LOCKBENCH_PACKAGE", str(build / "python"))}
    printed = ""
    for language, code in examples(page):
        if language == "output":
            lines = iter(printed.splitlines())
            assert all(line in lines for line in code.splitlines()), printed
            continue
        command = ["bash", "-euo", "pipefail"] if language == "sh" else [sys.executable]
        result = subprocess.run([*command, "-c", code], cwd=tmp_path, env=environment, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        assert result.returncode == 0, code + result.stdout + result.stderr
        printed = result.stdout


@pytest.mark.parametrize("example, page", [("pancakes", "own-code"), ("route", "library")])
def test_a_listing_is_the_example_that_is_built(example, page):
    listing = (ROOT / f"examples/{example}/{example}.cc").read_text()
    assert f"```cpp\n{listing}```" in (ROOT / f"docs/{page}.md").read_text()


def test_the_changes_to_a_readers_astar_keep_its_answers(tmp_path):
    listings = re.findall(r"```cpp\n(.*?)```", (ROOT / "docs/faster-astar.md").read_text(), re.S)
    source = tmp_path / "check.cc"
    source.write_text("".join(["#include <bits/stdc++.h>\n", *listings,
                               (ROOT / "tests/faster_astar_check.inc").read_text()]))
    subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-D_GLIBCXX_ASSERTIONS", source,
                    "-o", tmp_path / "check"], check=True)
    subprocess.run([tmp_path / "check"], check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
                              for text in headings], link
