"""report.html in Chromium."""
import html
import json
import os
import re
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH, so the page is untested")

# The report sits in a frame, because a headless window cannot be as narrow as a phone.
HARNESS = """<!DOCTYPE html><meta charset="utf-8"><pre id="facts"></pre>
<iframe width="{width}" height="800" srcdoc="{page}" onload="
  const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((node) => node.textContent);
  all('details').forEach((fold) => fold.open = true);
  const times = () => all('#results td:nth-child(4)').map((cell) => Number(cell.dataset.key));
  const facts = {{
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    adviceOverflow: all('.advice')[0].scrollWidth - all('.advice')[0].parentNode.clientWidth,
    opening: all('.warning, .verdict dt, .verdict dd').map((node) => node.matches('dd')
      ? [...node.children].map((line) => line.textContent).join('; ') : node.textContent),
    images: all('img').map((image) => image.naturalWidth > 0),
    links: all('[src], [href]').map((node) => node.getAttribute('src') ?? node.getAttribute('href'))
      .filter((link) => !/^(data:|#)/.test(link)),
    advice: texts('.advice tbody td'), solvers: texts('#results code'), marks: texts('mark'),
  }};
  all('#results button')[3].click(); facts.ascending = times();
  all('#results button')[3].click(); facts.descending = times();
  all('#filter')[0].value = 'maze bitboard'; all('#filter')[0].dispatchEvent(new Event('input'));
  facts.filtered = texts('#results tr:not([hidden]) code');
  document.getElementById('facts').textContent = JSON.stringify(facts);
"></iframe>"""


def browse(folder, scratch, width):
    page = html.escape((folder / "report.html").read_text())
    (scratch / "harness.html").write_text(HARNESS.format(width=width, page=page))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={scratch / 'profile'}"] + ["--no-sandbox"] * (os.geteuid() == 0)
    dom = subprocess.run([CHROMIUM, *flags, "--dump-dom", (scratch / "harness.html").as_uri()],
                         capture_output=True, text=True, timeout=180, check=True).stdout
    return json.loads(html.unescape(re.search('<pre id="facts">(.*?)</pre>', dom, re.S)[1]))


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_fits_sorts_and_needs_no_network(published, tmp_path, width):
    facts = browse(published, tmp_path, width)
    assert facts["overflow"] == facts["adviceOverflow"] == 0
    assert facts["images"] == [True] * len(list(published.glob("figures/*.svg")))
    assert facts["links"] == []
    ascending, descending = (list(filter(None, facts[key])) for key in ("ascending", "descending"))
    assert ascending == sorted(ascending) == descending[::-1]
    warning, *verdict = facts["opening"]
    assert warning == "The machine was <b>busy</b>."
    assert dict(zip(verdict[::2], verdict[1::2]))["grid maze 512x512 moves=4"] == (
        "for 1,000 queries use subgoal, 25.3 times as fast as astar/rank/array/queues; up to 64 "
        "queries use jps; beyond that, subgoal")
    assert facts["filtered"] == ["bitboard"]
    workload, overall, composed = facts["advice"][:3]
    assert workload.startswith("lock judge, 4x10")
    assert overall.startswith("bitboard") and "no clear difference from auto" in overall
    assert composed.startswith("astar/rank/bitset/bucket") and "450× as fast as the" in composed
    assert "eager" not in "".join(facts["advice"])


def test_users_names_stay_text(folder, plot, tmp_path):
    names = ["<mark>a</mark> & \"b\".cc", "</td></table>解法 $1$.cc", "x" * 200 + ".cc"]
    folder.add({name: 1000 * (index + 1) for index, name in enumerate(names)}, family="file:<mark>")
    plot(folder.write(name="</title><mark>"))
    facts = browse(folder.path, tmp_path, 360)
    assert (facts["solvers"], facts["marks"], facts["overflow"]) == (names, [], 0)
    assert facts["images"] and all(facts["images"])
