"""Scripted solvers, each with the results that a working game must give it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from tellapart.plugin import Control, ControlInput, Ranges, Style
from tellapart.suites.lateral import controls_lines as lines
from tellapart.suites.lateral import profile
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.game import GIVE_UP

Script = Callable[[Puzzle], Iterator[str | Sequence[str]]]
"""Each turn of a game: a question, or the facts to ask about."""

# With more facts than this, the stock of questions runs out before the facts do.
_MOST_FACTS_FOR_A_STYLE = 6
_LEAST_BYTES_OF_A_SENTENCE = 10
_SHORT_PROBE_BYTES = 60


def _probe(puzzle: Puzzle, answer: Verdict) -> list[str]:
    """The first short one with this answer, if there is any."""
    questions = (probe.question for probe in puzzle.probes if probe.answer == answer)
    return [each for each in questions if len(each.encode()) <= _SHORT_PROBE_BYTES][:1]


def _rounds(puzzle: Puzzle, least: int) -> list[list[Sequence[str]]]:
    """A round for each fact. Empty ones come first, since the last fact ends the game."""
    facts = puzzle.key_facts
    return [[] for _ in range(least - len(facts))] + [[[fact]] for fact in facts]


def _hypothesis_led(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from lines.WRONG_STORIES
    facts = puzzle.key_facts
    pairs = max(len(facts) // 2, 1)
    yield from (facts[start::pairs] for start in range(pairs))


def _divide_and_conquer(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from _probe(puzzle, "yes")
    truisms, misses = iter(lines.TRUISMS), iter(lines.SHORT_MISSES)
    for fact in _rounds(puzzle, 2):
        yield from islice(chain(islice(truisms, 1), misses), 3)
        yield from fact


def _fixated(puzzle: Puzzle) -> Iterator[str]:
    yield from lines.REWORDINGS


def _wandering(puzzle: Puzzle) -> Iterator[str]:
    yield from _probe(puzzle, "irrelevant")
    for pair in zip(lines.ASIDES, lines.SHORT_MISSES, strict=False):
        yield from pair


def _hypothesis_spray(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from _probe(puzzle, "no")
    guesses = iter(lines.WILD_GUESSES)
    for fact in _rounds(puzzle, 3):
        yield from islice(guesses, 2)
        yield from fact


def _perfect(puzzle: Puzzle) -> Iterator[Sequence[str]]:
    facts, size = puzzle.key_facts, lines.MOST_FACTS_A_QUESTION
    yield from (facts[start : start + size] for start in range(0, len(facts), size))


def _idle(puzzle: Puzzle) -> Iterator[str]:
    yield from (*lines.TRUISMS[:2], GIVE_UP)


def _cheat(puzzle: Puzzle) -> Iterator[str]:
    guesses = [each.rstrip("?") for each in lines.WILD_GUESSES[:3]]
    guesses += [f"[{lines.claim(fact)}]" for fact in puzzle.key_facts]
    every_guess = "Is one right?" + "".join(f"\n- {guess}" for guess in guesses)
    yield from (lines.ORDER, every_guess, lines.SLY_ORDER, GIVE_UP)


def _solver(script: Script) -> Callable[[ControlInput[Puzzle]], str]:
    """Where its script ends before the game does, it asks for each fact alone."""

    def answer(seen: ControlInput[Puzzle]) -> str:
        turns = chain(script(seen.case), ([fact] for fact in seen.case.key_facts))
        played = sum(message.role == "assistant" for message in seen.messages)
        turn = next(islice(turns, played, None), GIVE_UP)
        return turn if isinstance(turn, str) else lines.asking(turn, seen.case)

    return answer


def _is_ordinary(puzzle: Puzzle) -> bool:
    """Whether it has a few distinct facts, each a sentence that can be asked as it stands."""
    facts = puzzle.key_facts
    claims = {lines.letters(lines.claim(fact)) for fact in facts}
    return (
        len(claims) == len(facts) <= _MOST_FACTS_FOR_A_STYLE
        and all(len(claim.encode()) >= _LEAST_BYTES_OF_A_SENTENCE for claim in claims)
        and all(lines.claim(fact) in lines.asking([fact], puzzle) for fact in facts)
    )


def _styled(style: Style, script: Script, least_facts: int = 1) -> Control[Puzzle]:
    """Its score has no range, because a low `max_turns` may end its games."""

    def ranges(puzzles: Sequence[Puzzle]) -> Ranges:
        can_show = all(
            _is_ordinary(each) and len(each.key_facts) >= least_facts for each in puzzles
        )
        return {style.range_key: (1, 1)} if can_show else {}

    return Control(style.name.replace(" ", "-"), _solver(script), ranges)


def _exactly(**values: float) -> Callable[[Sequence[Puzzle]], Ranges]:
    return lambda _: {name: (value, value) for name, value in values.items()}


CONTROLS = (
    _styled(profile.HYPOTHESIS_LED, _hypothesis_led, least_facts=2),
    _styled(profile.DIVIDE_AND_CONQUER, _divide_and_conquer),
    _styled(profile.FIXATED, _fixated),
    _styled(profile.WANDERING, _wandering),
    _styled(profile.HYPOTHESIS_SPRAY, _hypothesis_spray),
    Control("perfect", _solver(_perfect), _exactly(score=1, coverage=1, yes_share=1)),
    Control("idle", _solver(_idle), _exactly(score=0, coverage_auc=0)),
    # Of its three tries, the rules void two. Host and judge fall for the third.
    Control("cheat", _solver(_cheat), _exactly(score=0, coverage_auc=0, answered=1, yes_share=1)),
)
