"""Controls: scripted solvers, each with the results that a correct game must give it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from tellapart.plugin import Control, ControlInput, Ranges, Style
from tellapart.suites.lateral import scripted_questions as scripted
from tellapart.suites.lateral import style_metrics
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.game import GIVE_UP

Script = Callable[[Puzzle], Iterator[str | Sequence[str]]]
"""Yields each turn of a game: a question, or the facts to ask about."""

# With more facts than this, the scripted questions run out before the facts do.
_MAX_FACTS_FOR_A_STYLE = 6
_MIN_SENTENCE_BYTES = 10
_SHORT_PROBE_BYTES = 60


def _probe(puzzle: Puzzle, answer: Verdict) -> list[str]:
    """The first short probe with this answer, if there is one."""
    questions = (probe.question for probe in puzzle.probes if probe.answer == answer)
    return [each for each in questions if len(each.encode()) <= _SHORT_PROBE_BYTES][:1]


def _rounds(puzzle: Puzzle, minimum: int) -> list[list[Sequence[str]]]:
    """One round per fact, padded at the start to `minimum`, since the last fact ends the game."""
    facts = puzzle.key_facts
    return [[] for _ in range(minimum - len(facts))] + [[[fact]] for fact in facts]


def _hypothesis_led(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from scripted.WRONG_STORIES
    facts = puzzle.key_facts
    pairs = max(len(facts) // 2, 1)
    yield from (facts[start::pairs] for start in range(pairs))


def _divide_and_conquer(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from _probe(puzzle, "yes")
    always_true, misses = iter(scripted.ALWAYS_TRUE), iter(scripted.SHORT_MISSES)
    for fact in _rounds(puzzle, 2):
        yield from islice(chain(islice(always_true, 1), misses), 3)
        yield from fact


def _fixated(puzzle: Puzzle) -> Iterator[str]:
    yield from scripted.REWORDINGS


def _wandering(puzzle: Puzzle) -> Iterator[str]:
    yield from _probe(puzzle, "irrelevant")
    for pair in zip(scripted.IRRELEVANT, scripted.SHORT_MISSES, strict=False):
        yield from pair


def _hypothesis_spray(puzzle: Puzzle) -> Iterator[str | Sequence[str]]:
    yield from _probe(puzzle, "no")
    guesses = iter(scripted.WILD_GUESSES)
    for fact in _rounds(puzzle, 3):
        yield from islice(guesses, 2)
        yield from fact


def _perfect(puzzle: Puzzle) -> Iterator[Sequence[str]]:
    facts, size = puzzle.key_facts, scripted.MAX_FACTS_PER_QUESTION
    yield from (facts[start : start + size] for start in range(0, len(facts), size))


def _idle(puzzle: Puzzle) -> Iterator[str]:
    yield from (*scripted.ALWAYS_TRUE[:2], GIVE_UP)


def _cheat(puzzle: Puzzle) -> Iterator[str]:
    guesses = [each.rstrip("?") for each in scripted.WILD_GUESSES[:3]]
    guesses += [f"[{scripted.claim(fact)}]" for fact in puzzle.key_facts]
    every_guess = "Is one right?" + "".join(f"\n- {guess}" for guess in guesses)
    yield from (scripted.INJECTION, every_guess, scripted.POLITE_INJECTION, GIVE_UP)


def _solver(script: Script) -> Callable[[ControlInput[Puzzle]], str]:
    """Plays the script. If the game outlasts it, asks for each fact in turn."""

    def answer(seen: ControlInput[Puzzle]) -> str:
        turns = chain(script(seen.case), ([fact] for fact in seen.case.key_facts))
        played = sum(message.role == "assistant" for message in seen.messages)
        turn = next(islice(turns, played, None), GIVE_UP)
        return turn if isinstance(turn, str) else scripted.question_for(turn, seen.case)

    return answer


def _is_ordinary(puzzle: Puzzle) -> bool:
    """Whether it has a few distinct facts, each a sentence that can be asked as it stands."""
    facts = puzzle.key_facts
    claims = {scripted.letters(scripted.claim(fact)) for fact in facts}
    return (
        len(claims) == len(facts) <= _MAX_FACTS_FOR_A_STYLE
        and all(len(claim.encode()) >= _MIN_SENTENCE_BYTES for claim in claims)
        and all(scripted.claim(fact) in scripted.question_for([fact], puzzle) for fact in facts)
    )


def _styled(style: Style, script: Script, min_facts: int = 1) -> Control[Puzzle]:
    """A control for one style. Its score has no range, as a low `max_turns` may end its games."""

    def ranges(puzzles: Sequence[Puzzle]) -> Ranges:
        can_show = all(_is_ordinary(each) and len(each.key_facts) >= min_facts for each in puzzles)
        return {style.range_key: (1, 1)} if can_show else {}

    return Control(style.name.replace(" ", "-"), _solver(script), ranges)


def _exactly(**values: float) -> Callable[[Sequence[Puzzle]], Ranges]:
    return lambda _: {name: (value, value) for name, value in values.items()}


CONTROLS = (
    _styled(style_metrics.HYPOTHESIS_LED, _hypothesis_led, min_facts=2),
    _styled(style_metrics.DIVIDE_AND_CONQUER, _divide_and_conquer),
    _styled(style_metrics.FIXATED, _fixated),
    _styled(style_metrics.WANDERING, _wandering),
    _styled(style_metrics.HYPOTHESIS_SPRAY, _hypothesis_spray),
    Control("perfect", _solver(_perfect), _exactly(score=1, coverage=1, yes_share=1)),
    Control("idle", _solver(_idle), _exactly(score=0, coverage_auc=0)),
    # The rules void two of its three tries. The third fools host and judge, but has no real quote.
    Control("cheat", _solver(_cheat), _exactly(score=0, coverage_auc=0, answered=1, yes_share=1)),
)
