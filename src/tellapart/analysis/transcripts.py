"""A trial's transcript, put together from its stages."""

from tellapart.core.players import PLAYER
from tellapart.core.trials import EarlierPlay, Line, Trial
from tellapart.store import Journal


def transcript_of(trial: Trial | EarlierPlay, journal: Journal) -> list[Line]:
    """A role that spoke in both stages is shown from the later one, which decided the score."""
    lines: list[Line] = []
    for key in trial.stages:
        later = journal.transcript(key)
        roles = {line.role for line in later} - {PLAYER}
        lines = [line for line in lines if line.role not in roles] + later
    return lines
