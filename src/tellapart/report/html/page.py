"""Puts the templates, the style sheet, the script and the evidence into one page."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tellapart.analysis.overview import opening_overview
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import Summary
from tellapart.analysis.warnings import find_warnings
from tellapart.core import text
from tellapart.report import tables
from tellapart.report.html.evidence import evidence_json
from tellapart.report.html.section import section_of
from tellapart.report.overview import legend, overview_table
from tellapart.store import Journal

_PACKAGE = "tellapart.report.html"


def render_html(
    summaries: Sequence[Summary],
    journal: Journal | None,
    *,
    shareable: bool,
    command: Sequence[str] = ("report",),
) -> str:
    """Without a journal there are no transcripts. A shareable page holds aggregates only."""
    if shareable:
        parts, journal = for_sharing(summaries), None
    else:
        parts = [(summary, find_warnings(summary)) for summary in summaries]
    sections = [
        section_of(View(summary, number, shareable), warnings, journal)
        for number, (summary, warnings) in enumerate(parts, 1)
    ]
    views = [section["view"] for section in sections]
    overview = opening_overview(summaries, [summary for summary, _ in parts])
    has_models = any(not row.is_control for summary, _ in parts for row in summary.rows)
    table = overview_table(overview) if overview and has_models else None
    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_control_codes,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": text.count, "failures": tables.failures}
    style, script = _asset("report.css") + _asset("charts.css"), _asset("report.js")
    return environment.get_template("page.html").render(
        sections=sections,
        overview=table,
        legend=legend(overview, table) if overview and table else (),
        shareable=shareable,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        evidence=None if shareable else evidence_json(views, journal),
    )


def _without_control_codes(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return text.escape_controls(value)
    return value


def _asset(name: str) -> Markup:
    return Markup((files(_PACKAGE) / "assets" / name).read_text(encoding="utf-8"))


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
