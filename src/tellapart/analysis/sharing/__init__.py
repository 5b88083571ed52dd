"""Removes private data from summaries and warnings, for the shareable page and the Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tellapart.analysis.main_sets import listings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing.public_names import public_names
from tellapart.analysis.sharing.public_summary import public_summary
from tellapart.analysis.summary import Summary, renamed
from tellapart.analysis.warnings import find_warnings
from tellapart.core.text import listed

# Put before each name, so that a player called "a" is not found in every message.
_MARK = "\ue000"


def for_sharing(summaries: Sequence[Summary]) -> list[tuple[Summary, list[ResultWarning]]]:
    """Each summary's public parts, and its warnings in words that may be published."""
    names = public_names(name for summary in summaries for name in _names(summary))
    shared = []
    places = listings([summary.result_set for summary in summaries])
    for summary, listing in zip(summaries, places, strict=True):
        public = public_summary(summary, names, listing)
        shared.append((public, list(dict.fromkeys(_warnings(summary, public, names)))))
    return shared


def _names(summary: Summary) -> list[str]:
    roles = summary.result_set.roles.values()
    return [*(row.name for row in summary.rows), *(info.name for info in roles)]


def _warnings(
    summary: Summary, public: Summary, names: Mapping[str, str]
) -> Iterator[ResultWarning]:
    """Every warning. Its text is replaced unless it is shareable or the public data produces it."""
    trusted = {warning.message for warning in find_warnings(public)}
    marked_name = re.compile(f"{_MARK}({_any_of([*names.values()])})")
    for warning in find_warnings(_marked(summary, names)):
        message = warning.message.replace(_MARK, "")
        if message not in trusted and not warning.shareable:
            words = (
                warning.shared_as or f"the private report has a note of the kind {warning.kind}."
            )
            whom = list(dict.fromkeys(marked_name.findall(warning.message)))
            message = f"On {listed(whom) if whom else 'these results'}: {words}"
        yield ResultWarning(warning.kind, message, warns=warning.warns)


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
    notes = result_set.notes
    if changed := [name for name in marked if names[name] != name]:
        private = re.compile(_any_of(changed))
        notes = [replace(n, message=private.sub(lambda m: marked[m[0]], n.message)) for n in notes]
    setup = replace(result_set.setup, roles=roles)
    return renamed(summary, replace(result_set, setup=setup, players=players, notes=notes), marked)


def _any_of(texts: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
