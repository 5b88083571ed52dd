"""Puts the templates, the style sheet, the script and the data into one page."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import dropwhile

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tellapart.analysis.overview import main_overview
from tellapart.analysis.summary import Summary
from tellapart.core import text
from tellapart.report import tables
from tellapart.report.badges import PALETTE, Badge
from tellapart.report.commands import command_line
from tellapart.report.html import addresses
from tellapart.report.html.overview import overview_of
from tellapart.report.html.page_data import page_data
from tellapart.report.html.section import numbers_in, section_of, with_players
from tellapart.report.html.typography import breakable, with_code
from tellapart.report.view import View, views_of
from tellapart.store import Journal

_PACKAGE = "tellapart.report.html"
_STYLES = ("base", "shell", "results", "plots", "cases", "trial")
_SCRIPTS = ("dom", "data", "address", "players", "filters", "grid", "diff", "replay", "explanation")


def render_html(summaries: Sequence[Summary], journal: Journal | None, *, shareable: bool) -> str:
    return "".join(html_parts(summaries, journal, shareable=shareable))


def html_parts(
    summaries: Sequence[Summary],
    journal: Journal | None,
    *,
    shareable: bool,
    command: Sequence[str] = ("report",),
) -> Iterator[str]:
    """Without a journal there are no transcripts. A shareable page holds aggregates only.

    `command` is what follows `tellapart` in the command that writes this report.
    """
    journal = None if shareable else journal
    views = views_of(summaries, shareable=shareable)
    overview = overview_of(main_overview([view.summary for view in views]), views)
    others = [view for view in views if not any(view is each for each in overview["views"])]
    badges = {badge.number: badge for view in views for badge in view.badges.values()}
    players = [replace(badge, shortfall="") for _, badge in sorted(badges.items())]
    style = Markup("").join(_asset(f"{name}.css") for name in _STYLES)
    style += Markup("\n".join([*_player_rules(players), *_link_rules(views, shareable)]))
    script = Markup("").join(_asset(f"script/{name}.js") for name in (*_SCRIPTS, "trial", "main"))
    template = _environment().get_template("page.html")
    return template.generate(
        sections={view.address: section_of(view, journal) for view in views},
        overview=overview,
        others=others,
        players=players,
        shareable=shareable,
        is_demo=command[0] == "demo",
        share_command=command_line(["tellapart", *command, "--html", "FILE", "--share"]),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=()
        if shareable
        else page_data(views, journal, _show_options(command) if journal else None),
    )


def _show_options(command: Sequence[str]) -> list[str] | None:
    """What `tellapart show` needs to find the same workspace. None if there is none."""
    if command[0] != "report":
        return None
    return list(dropwhile(lambda word: not word.startswith("--workspace"), command))


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_control_codes,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": text.count, "failures": tables.failures}
    environment.filters |= {"breakable": breakable, "with_code": with_code}
    environment.globals |= {
        "link": addresses.link,
        "trial_link": addresses.trial_link,
        "with_players": with_players,
        "numbers_in": numbers_in,
    }
    return environment


def _player_rules(players: Sequence[Badge]) -> Iterator[str]:
    """A player's box hides it through CSS alone, since a shared page has no script."""
    yield from (f".c{place} {{ --own: {colour}; }}" for place, (colour, _) in enumerate(PALETTE))
    for badge in players:
        number = badge.number
        yield f".p{number} {{ --own: {badge.colour}; --on: {badge.letter_colour}; }}"
        yield f'body:has(#show-{number}:not(:checked)) [data-p~="{number}"] {{ display: none; }}'


def _link_rules(views: Sequence[View], shareable: bool) -> Iterator[str]:
    """Without a script, these mark the suite that is open."""
    for number in range(len(views) if shareable else 0):
        is_open = f'body:has([data-set="{number}"] :target) [data-to="{number}"]'
        yield f"{is_open} {{ background: var(--chosen); color: var(--ink); font-weight: 600; }}"


def _without_control_codes(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return text.escape_controls(value)
    return value


def _asset(name: str) -> Markup:
    return Markup(files(_PACKAGE).joinpath(f"assets/{name}").read_text(encoding="utf-8"))


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
