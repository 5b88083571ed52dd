"""A suite's account of each stored trial, as the HTML report asks for it."""

from typing import NamedTuple

from tellapart.analysis.loading import load_result_sets
from tellapart.core.explanation import Group, TrialRecord
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_type


class Explained(NamedTuple):
    player: str
    case: str
    record: TrialRecord
    blocks: list

    def titled(self, title):
        """The one block of this title, even inside a group."""
        [block] = [each for each in flattened(self.blocks) if each.title == title]
        return block

    def of_kind(self, kind):
        return [each for each in flattened(self.blocks) if isinstance(each, kind)]


def flattened(blocks):
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from flattened(block.blocks)


def explained(user_or_workspace, suite, *, player=None, case=None):
    """Each measured trial of the suite, by player, then case, then repeat."""
    root, found = getattr(user_or_workspace, "workspace", user_or_workspace), []
    with Workspace(root).database() as database:
        journal, explain = Journal(database), suite_type(suite).explain
        for result_set in load_result_sets(Results(database), suite, retired=True):
            for trial in result_set.trials:
                name, id = result_set.player_of(trial), result_set.case_of(trial).id
                if trial.measured and player in (None, name) and case in (None, id):
                    record = _record(journal, result_set, trial)
                    found.append(Explained(name, id, record, list(explain(record))))
    return found


def _record(journal, result_set, trial):
    """A skipped or imported trial may have no stages."""
    stages = [(journal.outcome(key)[0], journal.transcript(key)) for key in trial.stages]
    (play, play_lines), (evidence, examine_lines) = [*stages, ({}, []), ({}, [])][:2]
    return TrialRecord(
        trial,
        result_set.case_of(trial).content,
        result_set.setup.options,
        play,
        evidence,
        play_lines,
        examine_lines,
        journal.attachments(trial),
    )
