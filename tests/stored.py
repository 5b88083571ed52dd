"""What a stored workspace holds beyond its report and export."""

from tellapart.analysis.loading import load_result_sets
from tellapart.core.keys import fingerprint
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace


def transcripts(root):
    """Each trial's lines and, since pictures and replays are large, a hash of each attachment."""
    with Workspace(root).database() as database:
        journal = Journal(database)
        return [
            {
                "suite": result_set.setup.suite,
                "player": result_set.player_of(trial),
                "case": result_set.case_of(trial).id,
                "lines": [list(line) for line in journal.transcript_of(trial)],
                "exhibits": [
                    [each.kind, each.title, fingerprint(each.content)]
                    for each in journal.attachments(trial)
                ],
            }
            for result_set in load_result_sets(Results(database), retired=True)
            for trial in result_set.trials
        ]
