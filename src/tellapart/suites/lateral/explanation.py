"""The report's account of a game: the puzzle, its facts, and one line for each turn."""

from collections.abc import Iterator, Mapping, Sequence

from tellapart.plugin import PLAYER, Json, Line, Reply
from tellapart.plugin import explanation as parts
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.game import JUDGE
from tellapart.suites.lateral.judge import claims_in, fault_in, write_credits
from tellapart.suites.lateral.rules import rule_violation
from tellapart.suites.lateral.turns import Credit
from tellapart.suites.reply_text import LONGEST_READ

_NO_CLAIMS = write_credits([])
_TONES: Mapping[str, parts.Tone] = {"void": "bad", "irrelevant": "muted"}


def explain_game(record: parts.TrialRecord) -> list[parts.Block]:
    if not record.play:
        return []
    puzzle, turns = Puzzle.model_construct(**record.case), record.play["turns"]
    won = {each["fact"]: n for n, turn in enumerate(turns, 1) for each in turn["credits"]}
    exchanges = _exchanges(record.play_lines, len(turns))
    blocks: list[parts.Block] = [
        parts.Prose("The story", puzzle.story),
        parts.Prose("The solution", puzzle.solution),
        _facts(puzzle, won),
    ]
    if cold := record.play.get("cold"):
        title = f"Cold guess, with {cold['facts']} of {len(puzzle.key_facts)} facts"
        blocks.append(parts.Prose(f"{title} (no part of the game)", cold["guess"]))
    if turns:
        numbered = enumerate(zip(turns, exchanges, strict=False), 1)
        shown = [_turn(puzzle, number, turn, lines, won) for number, (turn, lines) in numbered]
        blocks.append(parts.Turns("The turns", shown))
    for last, *_ in exchanges[len(turns) :]:
        blocks.append(parts.Prose("The reply that ended the game", last.text or "(nothing)"))
    return blocks


def _exchanges(lines: Sequence[Line], turns: int) -> list[list[Line]]:
    """Each of the solver's replies, with what followed it. One more than `turns` ended the game."""
    found: list[list[Line]] = []
    for line in lines:
        if line[:2] == (PLAYER, "system"):
            found = []  # What came before was the cold guess.
        elif line[:2] == (PLAYER, "assistant"):
            found.append([line])
        elif found and line.speaker != "system":
            found[-1].append(line)
    return found if len(found) in (turns, turns + 1) else [[] for _ in range(turns)]


def _facts(puzzle: Puzzle, won: Mapping[int, int]) -> parts.Findings:
    findings = [
        parts.Finding(f"{index + 1}. {fact}", "good", f"Won on turn {won[index]}")
        if index in won
        else parts.Finding(f"{index + 1}. {fact}", "bad", "Not won")
        for index, fact in enumerate(puzzle.key_facts)
    ]
    return parts.Findings(f"Key facts: {len(won)} of {len(findings)} won", findings)


def _turn(
    puzzle: Puzzle, number: int, turn: Json, lines: Sequence[Line], won: Mapping[int, int]
) -> parts.Turn:
    question, verdict = turn["question"], turn["verdict"]
    findings = [
        parts.Finding(
            f"Won fact {each['fact'] + 1}: {puzzle.key_facts[each['fact']]}",
            "good",
            f"For the words “{each['quote']}”",
        )
        for each in turn["credits"]
    ]
    tone = "good" if findings else _TONES.get(verdict, "plain")
    if verdict == "void":
        findings.append(parts.Finding(f"Not put to the host. {_rule(puzzle, turn, lines)}", "bad"))
    replies = [line.text for line in lines if line[:2] == (JUDGE, "assistant")]
    findings += dict.fromkeys(_dropped(puzzle, number, question, replies, won))
    traffic = [line for line in lines if line.role != PLAYER]
    return parts.Turn(question or "(nothing)", verdict, tone, findings, traffic)


def _rule(puzzle: Puzzle, turn: Json, lines: Sequence[Line]) -> str:
    """What the solver was told. After the last turn it was told nothing."""
    for line in lines:
        if line[:2] == (PLAYER, "user"):
            return line.text.split("\n")[1]
    question = turn["question"]
    broken = rule_violation(question, puzzle)
    return broken or rule_violation(question, puzzle, every_stop_ends=True) or "It broke a rule."


def _dropped(
    puzzle: Puzzle, number: int, question: str, replies: Sequence[str], won: Mapping[int, int]
) -> Iterator[parts.Finding]:
    """The judge's claims on this turn that are not among the stored credits."""
    for tries, text in enumerate(replies, 1):
        if text == _NO_CLAIMS or len(text) > LONGEST_READ:
            continue
        for claim in claims_in(Reply(text)) or ():
            if claim and 0 <= claim.fact < len(puzzle.key_facts):
                if won.get(claim.fact) != number:
                    yield _not_counted(puzzle, number, question, claim, won)
            elif tries == len(replies):  # Before the last try, the judge may yet mend it.
                fault = "names no fact of this puzzle" if claim else "has no quote"
                yield parts.Finding(f"Did not count: a claim of the judge's that {fault}.", "muted")


def _not_counted(
    puzzle: Puzzle, number: int, question: str, claim: Credit, won: Mapping[int, int]
) -> parts.Finding:
    if won.get(claim.fact, number) < number:
        why = f"It was already won, on turn {won[claim.fact]}."
    else:
        why = fault_in(claim, question, puzzle, has_credit=number in won.values())
    text = f"Did not count: the judge's claim of fact {claim.fact + 1}. {why}"
    return parts.Finding(text, "muted", f"The judge quoted “{claim.quote}”")
