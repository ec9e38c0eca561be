"""Each piece of advice against each domain and size: which of it carries over?"""
from __future__ import annotations

import bisect
import math
import textwrap

from matplotlib.patches import Rectangle

from lockbench.analysis import words
from lockbench.analysis.cell import Cell
from lockbench.analysis.estimates import Estimate
from lockbench.analysis.results import Results
from lockbench.analysis.verdict import groups

from ..advice import ADVICE, Finding, findings
from ..choose import interest, reading_order, varied
from ..draw.chart import Axes, Chart
from ..draw.theme import INK, MUTED, plain, scaled

Findings = dict[Cell, dict[str, Finding]]

_MOST_ROWS = 16
_MOST_OF_A_DOMAIN = 10
_BOUNDS = [1.25, 2, 5, 20]
# ColorBrewer's Blues and Oranges. Where advice loses, the words say so too, for print in grey.
_GAINS = ["#e3eef9", "#c6dbef", "#9ecae1", "#2b7bba", "#08519c"]
_LOSSES = ["#fee6ce", "#fdd0a2", "#fdae6b", "#d94801", "#a63603"]
_DARK_FROM = 3
_TIE = "#f1f2f4"


def _reversal(one: dict[str, Finding], other: dict[str, Finding]) -> float:
    """How far a change of parts that gains in one cell loses in the other, as a logarithm."""
    pairs = [(math.log(one[piece].speed_up.value), math.log(other[piece].speed_up.value))
             for piece in one if piece in other and one[piece].change.kind]
    return max((abs(first - second) for first, second in pairs if first * second < 0), default=0)


def _chosen(found: Findings, most: int) -> list[Cell]:
    """Of one domain: the cell that tests the most, the largest and the smallest, the one that most
    contradicts the first, and then others."""
    cells = varied(sorted(found, key=lambda cell: (-len(found[cell]), *interest(cell))), len(found))
    ends = [pick(cells, key=lambda cell: cell.size) for pick in (max, min)]
    ends.append(max((cell for cell in cells if cell not in ends), default=cells[0],
                    key=lambda cell: _reversal(found[cells[0]], found[cell])))
    shapes = [alike[0] for alike in groups(cells, lambda cell: cell.shape)]
    families = [alike[0] for alike in groups(cells, lambda cell: cell.family)]
    chosen = [cells[0], *ends, *families[:most // 2 + 1], *shapes[:most // 2], *cells]
    return sorted(list(dict.fromkeys(chosen))[:most], key=reading_order)


def _entry(axes: Axes, x: int, y: int, finding: Finding) -> None:
    change, ratio = finding
    loses = ratio.value < 1 and not ratio.is_tie
    estimate = ratio.inverse() if loses else ratio
    level = 0 if ratio.is_tie else bisect.bisect(_BOUNDS, estimate.value)
    shade = _TIE if ratio.is_tie else (_LOSSES if loses else _GAINS)[level]
    axes.add_artist(Rectangle((x - 0.49, y - 0.47), 0.98, 0.94, facecolor=shade, in_layout=False))
    follower, rival = (plain(name, 24) for name in change.names())
    verdict = "no clear gain" if ratio.is_tie else words.factor(estimate.value) + " slower" * loses
    verdict += "*" * change.is_partial + "†" * change.mixes_in_ties
    options = {"ha": "center", "in_layout": False, "color": "white" if level >= _DARK_FROM else INK}
    axes.text(x, y - 0.27, verdict, va="center", size=scaled(10), weight="bold", **options)
    axes.text(x, y - 0.12, f"{words.interval(estimate, words.factor)}\n{follower} over\n{rival}",
              va="top", size=scaled(7), linespacing=1.15, **options)


def _name(results: Results, cell: Cell) -> str:
    lines = [words.domain_heading(cell.domain)] * (len(results.domains) > 1) + textwrap.wrap(
        words.workload(results, cell, ["domain"]), 22, break_on_hyphens=False, max_lines=3,
        placeholder="…")
    return "\n".join(plain(line, 22) for line in lines)


def _span(ratios: list[Estimate]) -> str:
    low, high = (words.factor(pick(ratio.value for ratio in ratios)) for pick in (min, max))
    return low if low == high else f"{low} to {high}"


def _in_domain(found: Findings, cells: list[Cell], piece: str) -> str:
    ratios = [found[cell][piece].speed_up for cell in cells]
    real = [ratio for cell, ratio in zip(cells, ratios) if cell.is_file]
    gains, losses = (sum(ratio.verdict == kind for ratio in ratios)
                     for kind in ("slower", "faster"))
    return (f"on {words.domain_title(cells[0].domain)}{' with paths' * cells[0].has_paths} it "
            f"gains on {gains} of {len(ratios)}" + f" and loses on {losses}" * bool(losses)
            + f" ({_span(ratios)}"
            + (f"; {_span(real)} on {words.plural(len(real), 'real input')}" if real else "") + ")")


def _answer(found: Findings, advice: list[str]) -> str:
    sentences = []
    for piece in advice:
        domains = groups((cell for cell in found if piece in found[cell]),
                         lambda cell: (cell.domain, cell.has_paths))
        sentences.append(f"{piece}: {', '.join(_in_domain(found, its, piece) for its in domains)}.")
    return "Over all the workloads that test it, shown or not. " + " ".join(sentences)


def draw(results: Results) -> Chart | None:
    found = {cell: tests for cell in results.cells if (tests := findings(results, cell))}
    advice = [piece for piece in ADVICE if any(piece in tests for tests in found.values())]
    if sum(map(len, found.values())) < 2:
        return None
    domains = groups(found, lambda cell: cell.domain)
    most = min(_MOST_OF_A_DOMAIN, max(2, _MOST_ROWS // len(domains)))
    cells = [cell for alike in domains for cell in _chosen({c: found[c] for c in alike}, most)]
    changes = [change for cell in cells for change, _ in found[cell].values()]
    chart = Chart("Which advice holds, and where?",
                  "How many times as fast a solver is for following the advice, paired by batch, "
                  "with the 95% interval. The part that follows it is fixed beforehand, and stands "
                  "against the fastest twin that differs only as named. The last column sets auto, "
                  "with its preparation, against the fastest solver that builds no tables. Blank: "
                  "no such pair was run."
                  + " * On the instances that both finished."
                  * any(change.is_partial for change in changes)
                  + " † The two also break ties differently, and so expand other states."
                  * any(change.mixes_in_ties for change in changes),
                  0.6 + 0.68 * len(cells), _answer(found, advice), wide=True)
    axes, = chart.panels(1, 1)
    for y, cell in enumerate(cells):
        for piece, finding in found[cell].items():
            _entry(axes, advice.index(piece), y, finding)
        if not y or cell.domain != cells[y - 1].domain:
            axes.axhline(y - 0.5, color=MUTED, linewidth=scaled(0.8), clip_on=False)
    axes.set_yticks(range(len(cells)), [_name(results, cell) for cell in cells], size=scaled(8))
    axes.set_xticks(range(len(advice)), [textwrap.fill(piece, 16) for piece in advice],
                    weight="bold")
    axes.set(xlim=(-0.5, len(advice) - 0.5), ylim=(len(cells) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.grid(False)
    chart.shown = [row for change in changes for row in (change.follower, change.rival)]
    return chart
