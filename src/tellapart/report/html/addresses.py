"""The page's links, made from names. assets/script/address.js reads them."""

from urllib.parse import quote, urlencode

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.keys import fingerprint
from tellapart.core.text import escape_controls
from tellapart.core.trials import Trial
from tellapart.report.view import View


def link(view: View, *path: str, **query: str) -> str:
    parts = (quote(escape_controls(part), safe="~:@") for part in (view.address, *path))
    asked = urlencode({name: escape_controls(value) for name, value in query.items()})
    return f"#/{'/'.join(parts)}{'?' if asked else ''}{asked}"


def trial_link(view: View, trial: Trial) -> str:
    result_set = view.summary.result_set
    case, player = result_set.case_of(trial).id, result_set.player_of(trial)
    return link(view, "trial", case, player, str(trial.id.repeat))


def note_names(view: View) -> dict[ResultWarning, str]:
    """A name for each warning that is about cases of this set."""
    ids = {case.id for case in view.summary.result_set.cases.values()}
    notes = [note for note in view.warnings if not ids.isdisjoint(note.cases)]
    kinds = [note.kind for note in notes]
    return {
        note: f"{note.kind}~{fingerprint(note.message)[:4]}"
        if kinds.count(note.kind) > 1
        else note.kind
        for note in notes
    }
