"""Scales stored usage to the trials that are left, and puts a range around it."""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from tellapart.core.players import PlayerInfo, Price

# How many times too high or too low an estimate may be, besides chance.
_SLACK_OWN, _SLACK_BORROWED, _SLACK_GUESS = 1.1, 2.0, 3.0
# Assumed, not measured: the tokens that a model which reasons hard adds to a call, by effort.
_REASONING = {None: 2000, "none": 0, "minimal": 2000, "low": 3000, "medium": 4000, "high": 8000}
_MOST_REASONING = 16_000
_USUAL_SHARE_OF_REASONING = 0.25
# A few trials can agree by luck, so their spread is pooled with this many that are 100% off.
_DOUBTFUL_TRIALS = 2
_STANDARD_ERRORS = 2.2
# A trial of more calls than this is a conversation, whose length is up to the player.
_MOST_FIXED_CALLS = 2


class Amount(NamedTuple):
    """Calls and tokens. Input includes cached, and output includes reasoning."""

    calls: float = 0.0
    input: float = 0.0
    cached: float = 0.0
    output: float = 0.0

    @classmethod
    def total(cls, amounts: Iterable["Amount"]) -> "Amount":
        return cls(*map(math.fsum, zip(*amounts, strict=True)))

    def times(self, factor: float) -> "Amount":
        return Amount(*(each * factor for each in self))

    def plus_input(self, tokens_a_call: float) -> "Amount":
        return self._replace(input=self.input + self.calls * tokens_a_call)

    def cost_usd(self, price: Price) -> float:
        prompt = (self.input - self.cached) * price.input + self.cached * price.cached
        return (prompt + self.output * price.output) / 1e6


class Range(NamedTuple):
    low: Amount
    likely: Amount
    high: Amount

    @classmethod
    def total(cls, ranges: Sequence["Range"]) -> "Range":
        return cls(*(Amount.total(each[end] for each in ranges) for end in range(3)))


class Observed(NamedTuple):
    """What one role used in one stored trial."""

    case: str
    guessed: Amount
    """The suite's guess for that case, under the options that it was played with."""
    used: Amount


@dataclass(frozen=True)
class Sample:
    """What one model used in one role, in the trials of one player."""

    player: str
    speaker: str | None
    """The key of the model in the role, if it is still known."""
    trials: Sequence[Observed]
    is_like_today: bool
    """Whether they were played to their end, under today's conditions."""
    stretch: float = 1.0
    """How many times longer or shorter the suite expects a trial to be under today's options."""

    def on(self, cases: Set[str]) -> list[Observed]:
        return [trial for trial in self.trials if trial.case in cases]

    def covers(self, cases: Set[str]) -> bool:
        return 2 * len({trial.case for trial in self.on(cases) if trial.used.calls}) > len(cases)


@dataclass(frozen=True)
class Work:
    """What is left for one role in the trials of one player."""

    cases: Set[str]
    trials: int
    guessed: Amount


def from_own(sample: Sample, work: Work) -> Range:
    """The same model, with the same player."""
    return _scaled(sample, work, _SLACK_OWN)


def from_other_players(samples: Sequence[Sample], work: Work) -> Range:
    """The same host or judge. How much it is asked depends on the player."""
    ranges = [_scaled(sample, work, _SLACK_BORROWED) for sample in samples]
    lows, likelies, highs = (list(zip(*end, strict=True)) for end in zip(*ranges, strict=True))
    return Range(Amount(*map(min, lows)), Amount(*map(median, likelies)), Amount(*map(max, highs)))


def from_other_models(samples: Sequence[Sample], work: Work, model: PlayerInfo) -> Range:
    low, likely, high = from_other_players(samples, work)
    # They may all have reasoned, or had their prompts cached, where this model does not.
    low = low._replace(
        cached=low.input * max(map(_cached_share, samples)),
        output=min(low.output, work.guessed.output / _SLACK_GUESS),
    )
    return _with_reasoning(
        Range(low, likely._replace(cached=0.0), high._replace(cached=0.0)), work, model
    )


def from_guess(work: Work, model: PlayerInfo) -> Range:
    guess = work.guessed
    around = Range(guess.times(1 / _SLACK_GUESS), guess, guess.times(_SLACK_GUESS))
    return _with_reasoning(around, work, model)


def within_max_tokens(found: Range, work: Work, model: PlayerInfo) -> Range:
    if not (limit := model.settings.get("max_tokens")):
        return found
    is_fixed = found.likely.calls <= _MOST_FIXED_CALLS * work.trials
    most_calls = max(found.likely.calls, work.guessed.calls) if is_fixed else math.inf
    return Range(
        *(end._replace(output=min(end.output, min(end.calls, most_calls) * limit)) for end in found)
    )


def with_least_input(found: Range, tokens_a_call: float) -> Range:
    """Another model's short games would scale down even the instructions, which never shrink."""
    return Range(*(end._replace(input=max(end.input, end.calls * tokens_a_call)) for end in found))


def _with_reasoning(found: Range, work: Work, model: PlayerInfo) -> Range:
    """For a model that was never seen. Without an effort, only the top assumes that it reasons."""
    low, likely, high = found
    per_call = _REASONING.get(model.effort, _MOST_REASONING)
    if model.effort:
        usual = work.guessed.output + likely.calls * per_call * _USUAL_SHARE_OF_REASONING
        likely = likely._replace(output=max(likely.output, usual))
    top = max(high.output + high.calls * per_call, likely.output)
    return Range(low, likely, high._replace(output=top))


def _cached_share(sample: Sample) -> float:
    used = Amount.total(trial.used for trial in sample.trials)
    return used.cached / used.input


def _scaled(sample: Sample, work: Work, slack: float) -> Range:
    """Corrects the suite's guess by how far off it was for the sample."""
    if sample.covers(work.cases):
        trials = sample.on(work.cases)
        seen = len(trials)
    else:
        # Repeats of one case say nothing about how other cases differ.
        trials, seen = list(sample.trials), len({trial.case for trial in sample.trials})
    guessed = Amount.total(trial.guessed for trial in trials)
    used = Amount.total(trial.used for trial in trials)

    def growth(left: float, then: float) -> float:
        return left / then if left and then else work.trials / len(trials)

    prompts = growth(work.guessed.input, guessed.input)
    likely = Amount(
        used.calls * growth(work.guessed.calls, guessed.calls),
        used.input * prompts,
        used.cached * prompts,
        used.output * growth(work.guessed.output, guessed.output),
    )
    variance = max(
        _relative_variance([(trial.guessed.input, trial.used.input) for trial in trials]),
        _relative_variance([(trial.guessed.output, trial.used.output) for trial in trials]),
    )
    # Both the stored trials and those to come are a draw. Usage is skewed, hence the logarithm.
    error = math.sqrt(math.log1p(variance * (1 / seen + 1 / work.trials)))
    if not sample.is_like_today:
        slack = max(slack, _SLACK_BORROWED, math.sqrt(sample.stretch))
    factor = slack * math.exp(_STANDARD_ERRORS * error)
    return Range(likely.times(1 / factor), likely, likely.times(factor))


def _relative_variance(pairs: Sequence[tuple[float, float]]) -> float:
    """How far one trial strays from its corrected guess, as a share of the mean trial."""
    guessed, used = map(sum, zip(*pairs, strict=True))
    mean = used / len(pairs)
    squares = sum(
        ((actual - (guess * used / guessed if guessed else mean)) / mean) ** 2
        for guess, actual in pairs
        if mean
    )
    return float(_DOUBTFUL_TRIALS + squares) / (_DOUBTFUL_TRIALS + len(pairs) - 1)
