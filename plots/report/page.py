"""The page: warnings, the verdict, advice by workload, figures, all results, the machine."""
from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from pkgutil import get_data
from typing import NamedTuple

from lockbench.analysis import words
from lockbench.analysis.results import Results
from lockbench.analysis.verdict import Name, verdict

from .all_results import all_results
from .choices import choices
from .markup import Html, tag

_READING = ("Times are totals: what a solver prepares once for a world, and all the workload's "
            "queries at their mean. Factors are paired by batch, with 95% intervals in brackets; "
            "where an interval includes 1, there is no verdict. Exact solvers are ranked by the "
            "instances that they solved, and then by time. Where one met a limit, means are of the "
            "instances that all solved. "
            "Ordinary data structures are the solvers named search/state/seen/open.")
_LEAD = "advice"  # the figure that stands with the verdict


class Exhibit(NamedTuple):
    name: str
    domain: str  # empty if it may span several
    question: str
    answer: str
    svg: bytes


def _asset(name: str) -> Html:
    return Html((get_data(__package__ or "", name) or b"").decode())


def _verdict(results: Results) -> list[Html]:
    entries, remarks = verdict(results)
    parts = []
    for subject, sentences in entries:
        marked = ([tag("code", piece) if isinstance(piece, Name) else piece for piece in pieces]
                  for pieces in sentences)
        parts += [tag("dt", subject), tag("dd", *(tag("p", *pieces) for pieces in marked))]
    return [tag("dl", *parts, class_="verdict"), *(tag("p", remark) for remark in remarks)]


def _figure(exhibit: Exhibit) -> Html:
    source = "data:image/svg+xml;base64," + b64encode(exhibit.svg).decode()
    return tag("figure", tag("div", tag("img", src=source, alt=exhibit.question), class_="scroll"),
               tag("figcaption", exhibit.answer), id=exhibit.name)


def _gallery(exhibits: Sequence[Exhibit]) -> list[Html]:
    links = (tag("li", tag("a", item.question, href="#" + item.name)) for item in exhibits)
    return [tag("ul", *links, class_="contents"), *map(_figure, exhibits)]


def _figures(results: Results, exhibits: Sequence[Exhibit]) -> list[Html]:
    """With several domains, each one's figures are folded away."""
    if not exhibits:
        return [tag("p", "There is nothing to draw: no solver finished a workload. "
                    "The table below gives each one's status.")]
    if len(results.domains) == 1:
        return _gallery(exhibits)
    titles = {name: words.domain_heading(name) or "Across domains"
              for name in ["", *results.domains]}
    return [tag("details", tag("summary", f"{title}: {words.plural(len(its), 'figure')}"),
                *_gallery(its), class_="gallery")
            for domain, title in titles.items()
            if (its := [item for item in exhibits if item.domain == domain])]


def _overview(results: Results) -> list[Html]:
    parts = [tag("p", f"{words.plural(len(results.solvers()), 'solver')} on "
                 f"{words.plural(len(results.cells), 'workload')} of "
                 + words.listed([words.domain_title(domain) for domain in results.domains])
                 + (f", from the study “{results.name}”." if results.name else "."), class_="lede"),
             tag("p", "A workload is one kind of problem at one size. A solver's name with slashes "
                 "lists its parts: the search, the state, the seen set and the priority queue.")]
    parts += [tag("p", warning, class_="warning") for warning in results.warnings]
    failed = {row.solver for row in results.rows()
              if row.status == "error" or row.promises and row.status == "wrong"}
    if failed:
        parts.append(tag("p", "Wrong or failed on some workload, and not ranked there: "
                         f"{', '.join(sorted(failed))}.", class_="warning"))
    return parts


def page(results: Results, exhibits: Sequence[Exhibit]) -> str:
    machine = [tag(name, text) for fact in results.provenance
               for name, text in zip(("dt", "dd"), fact)]
    lead = [item for item in exhibits if item.name == _LEAD]
    sections = {
        "Verdict": [*_verdict(results), *map(_figure, lead)],
        "Advice": [*choices(results), tag("p", _READING, class_="note")],
        "Figures": _figures(results, [item for item in exhibits if item.name != _LEAD] or lead),
        "All results": all_results(results),
        "Machine": [tag("dl", *machine)],
    }
    if results.is_race:  # its verdict has said it all
        del sections["Advice"]
    head = tag("head", tag("meta", charset="utf-8"),
               tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
               tag("title", f"lockbench: {results.name or 'results'}"),
               Html('<link rel="icon" href="data:,">'), tag("style", _asset("page.css")))
    body = tag("body", tag("h1", "How fast is your solution?" if results.is_race
                           else "Which data structure, and when?"), *_overview(results),
               *(tag("section", tag("h2", title), *parts) for title, parts in sections.items()),
               tag("script", _asset("table.js")))
    return "<!DOCTYPE html>\n" + tag("html", head, body, lang="en") + "\n"
