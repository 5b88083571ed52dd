"""What a stored workspace holds beyond its report and export."""

from tellapart.analysis.result_set import load_studies
from tellapart.analysis.transcripts import transcript_of
from tellapart.core.keys import fingerprint
from tellapart.store import Journal, Results
from tellapart.workspace import Workspace


def transcripts(root):
    """Each trial's lines and, since pictures and replays are large, a hash of each exhibit."""
    with Workspace(root).database() as database:
        journal = Journal(database)
        return [
            {
                "suite": study.setup.suite,
                "player": study.player_of(trial),
                "case": study.case_of(trial).id,
                "lines": [list(line) for line in transcript_of(trial, journal)],
                "exhibits": [
                    [each.kind, each.title, fingerprint(each.content)]
                    for each in journal.exhibits(trial)
                ],
            }
            for study in load_studies(Results(database), retired=True)
            for trial in study.trials
        ]
