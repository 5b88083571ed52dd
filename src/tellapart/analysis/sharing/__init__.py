"""Removes private data from summaries and warnings, for the shareable page and the Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tellapart.analysis.hiding import only_players
from tellapart.analysis.main_sets import with_listings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing.public_conditions import PublicConditions
from tellapart.analysis.sharing.public_names import public_names
from tellapart.analysis.sharing.public_summary import public_summary
from tellapart.analysis.summary import Summary, renamed
from tellapart.analysis.warnings import find_warnings
from tellapart.core.text import listed

# Put before each name, so that a player called "a" is not found in every message.
_MARK = "\ue000"
_WITHHELD = "a note of the kind {} is not shown, since it may quote what is private."


def for_sharing(summaries: Sequence[Summary]) -> list[tuple[Summary, list[ResultWarning]]]:
    """Each summary's public parts, and its warnings in words that may be published."""
    names = public_names(name for summary in summaries for name in _names(summary.of_all))
    sets = with_listings([summary.of_all.result_set for summary in summaries])
    in_order = sorted(sets, key=lambda each: (len(each.title), each.title))
    conditions = {
        suite: PublicConditions([each for each in in_order if each.setup.suite == suite])
        for suite in {each.setup.suite for each in sets}
    }
    shared = []
    for summary, result_set in zip(summaries, sets, strict=True):
        whole = replace(summary.of_all, result_set=result_set)
        shown = {names[row.name] for row in summary.rows}
        public = public_summary(whole, names, conditions[result_set.setup.suite])
        public = only_players(public, shown)
        marked = only_players(_marked(whole, names), {_MARK + name for name in shown})
        shared.append((public, list(dict.fromkeys(_warnings(marked, public, names)))))
    return shared


def _names(summary: Summary) -> list[str]:
    roles = summary.result_set.roles.values()
    return [*(row.name for row in summary.rows), *(info.name for info in roles)]


def _warnings(
    marked: Summary, public: Summary, names: Mapping[str, str]
) -> Iterator[ResultWarning]:
    """Every finding. Its text is replaced unless it is shareable or the public data produces it."""
    trusted = set(map(_finding, find_warnings(public)))
    marked_name = re.compile(f"{_MARK}({_any_of([*names.values()])})")
    for warning in find_warnings(marked):
        finding = _finding(warning).replace(_MARK, "")
        if finding not in trusted and not warning.shareable:
            words = warning.shared_as or _WITHHELD.format(warning.kind)
            whom = list(dict.fromkeys(marked_name.findall(warning.finding)))
            finding = f"On {listed(whom) if whom else 'these results'}: {words}"
        yield ResultWarning(warning.kind, finding, warns=warning.warns)


def _finding(warning: ResultWarning) -> str:
    return warning.for_readers or warning.finding


def _marked(summary: Summary, names: Mapping[str, str]) -> Summary:
    """The whole summary, private parts included, under marked public names."""
    result_set = summary.result_set
    marked = {name: _MARK + names[name] for name in _names(summary)}
    players = {
        key: replace(info, name=marked[info.name]) for key, info in result_set.players.items()
    }
    roles = {
        role: info | {"name": marked[info["name"]]} for role, info in result_set.setup.roles.items()
    }
    # Notes were written when the result set was loaded, with the names as they stand.
    notes = [
        replace(
            note,
            finding=_finding(note),
            for_readers="",
            players=tuple(marked[name] for name in note.players),
        )
        for note in result_set.notes
    ]
    if changed := [name for name in marked if names[name] != name]:
        private = re.compile(_any_of(changed))
        notes = [replace(n, finding=private.sub(lambda m: marked[m[0]], n.finding)) for n in notes]
    setup = replace(result_set.setup, roles=roles)
    return renamed(summary, replace(result_set, setup=setup, players=players, notes=notes), marked)


def _any_of(texts: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
