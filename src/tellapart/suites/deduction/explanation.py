"""The report's account of a game: the rule, the guess, guests on whom they differ, the rounds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tellapart.plugin import Json, Line, count
from tellapart.plugin import explanation as parts
from tellapart.suites.deduction.notation import Unreadable, read_rule
from tellapart.suites.deduction.rules import (
    EVERYONE,
    admitted_by,
    meeting,
    members,
    share,
    written_roll,
    written_rule,
)

_ANSWERS = re.compile(r"\d+: ")


def explain_game(record: parts.TrialRecord) -> list[parts.Block]:
    if not (play := record.play):
        return []
    truth, wrong = admitted_by(play["rule"]), _wrong_rolls(record)
    blocks: list[parts.Block] = [
        parts.Prose("The doorman's rule", written_rule(play["rule"])),
        parts.Prose("The player's guess", play["guess"] or "It stated none that could be read."),
    ]
    if guests := [_guest(play, roll, truth) for roll in _examples(play, truth, wrong)]:
        title = f"{'Two guests' if guests[1:] else 'A guest'} on whom they differ"
        blocks.append(parts.Checks(title, guests))
    return [*blocks, parts.Turns("The rounds", list(_rounds(record, truth, wrong)))]


def _wrong_rolls(record: parts.TrialRecord) -> int:
    """Those on which the guess is wrong. None at all unless it reads as it did when scored."""
    if guess := record.play["guess"]:
        with suppress(Unreadable):
            wrong = read_rule(guess).admitted ^ admitted_by(record.play["rule"])
            if 1 - share(wrong) == record.trial.metrics["agreement"]:
                return wrong
    return 0


def _seen(play: Json) -> list[int]:
    return [*play["earlier"], *(roll for each in play["rounds"] for roll in each)]


def _examples(play: Json, truth: int, wrong: int) -> list[int]:
    """The guest that the score's reason names, then one on whom the guess errs the other way."""

    def example(rolls: int) -> int:
        return next((roll for roll in _seen(play) if rolls >> roll & 1), next(members(rolls)))

    if not wrong:
        return []
    first = example(wrong)
    others = wrong & (EVERYONE ^ truth if truth >> first & 1 else truth)
    return [first, example(others)] if others else [first]


def _guest(play: Json, roll: int, truth: int) -> parts.Check:
    met = [group for group in play["rule"] if meeting(group) >> roll & 1]
    note = f"It meets {written_rule(met[:1])}." if met else "It meets no group of the rule."
    if roll in _seen(play):
        note += " The player had been told this answer."
    right, guessed = ("admits", "refuses") if truth >> roll & 1 else ("refuses", "admits")
    says = f"the doorman {right} it", f"the guess {guessed} it"
    return parts.Check(written_roll(roll), False, *says, note)


def _rounds(record: parts.TrialRecord, truth: int, wrong: int) -> Iterator[parts.Turn]:
    play = record.play
    *asking, stating = _exchanges(record.play_lines, len(play["rounds"]))
    for guests, lines in zip(play["rounds"], asking, strict=True):
        admitted = sum(truth >> roll & 1 for roll in guests)
        findings = list(_slips(lines))
        if contradicted := sum(wrong >> roll & 1 for roll in guests):
            text = f"The guess goes against {contradicted:,} of these answers."
            findings.append(parts.Finding(text, "bad"))
        text = f"Asked about {count(len(guests), 'guest')}: {admitted:,} in, "
        text += f"{len(guests) - admitted:,} out."
        yield parts.Turn(text, "answered", findings=findings, traffic=lines)
    slips = list(_slips(stating))
    if play["guess"] is None:
        failure = play["failure"][0] if play["failure"] else "unreadable"
        yield parts.Turn("Stated no rule.", failure, "bad", slips, stating)
    elif record.trial.metrics["agreement"] == 1:
        yield parts.Turn("Stated the rule.", "right", "good", slips, stating)
    else:
        yield parts.Turn("Stated the rule.", "wrong", "bad", slips, stating)


def _exchanges(lines: Sequence[Line], rounds: int) -> list[list[Line]]:
    """The messages of each round, and then those that followed the last."""
    start = next((n for n, line in enumerate(lines) if line.speaker == "assistant"), 0)
    found: list[list[Line]] = [[]]
    for line in lines[start:]:
        found[-1].append(line)
        if line.speaker == "user" and _ANSWERS.match(line.text):
            found.append([])
    return found if len(found) == rounds + 1 else [[] for _ in range(rounds + 1)]


def _slips(lines: Sequence[Line]) -> Iterator[parts.Finding]:
    if (slips := sum(line.speaker == "assistant" for line in lines) - 1) > 0:
        yield parts.Finding(f"The doorman had to ask again {count(slips, 'time')}.", "muted")
