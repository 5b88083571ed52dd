"""Finds the players whose median flatters them. The rules are in docs/verdicts.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean, median, quantiles

from tellapart.stats.case_diagnosis import near_worst
from tellapart.stats.scale import Scale

_FEWEST_SCORES = 5
_COMMON_SHARE = 0.1
_ROUNDING = 1e-9


@dataclass(frozen=True)
class HiddenFailures:
    player: str
    trials: Sequence[int]
    """Positions in the player's scores."""
    rival: str | None = None
    """A player with a worse median, yet no worse a mean."""
    survived: float | None = None
    """The share of games survived, if deaths are what the median hides."""


@dataclass(frozen=True)
class _Distribution:
    """The distribution of one player's normalised scores."""

    scores: Sequence[float]
    median: float
    mean: float
    fence: float
    """A score below this is an outlier for the player."""

    @classmethod
    def of(cls, scores: Sequence[float]) -> "_Distribution":
        lower, middle, upper = quantiles(scores, n=4, method="inclusive")
        fence = lower - max(2 * (upper - lower), min(0.1, lower / 4))
        return cls(scores, middle, fmean(scores), fence)

    def below(self, limit: float) -> list[int]:
        return [index for index, score in enumerate(self.scores) if score < limit]


def hidden_failures(
    scores: Mapping[str, Sequence[float]],
    survived: Mapping[str, Sequence[float | None]],
    scale: Scale,
) -> list[HiddenFailures]:
    """Both mappings give one value for each trial of each player, in the same order."""
    normalised = cache(scale.normalised)  # Equal scores then share one float.
    players = {
        player: _Distribution.of(list(map(normalised, raw)))
        for player, raw in scores.items()
        if len(raw) >= _FEWEST_SCORES
    }
    pass_fail = all(score in (0, 1) for own in players.values() for score in own.scores)
    found = []
    for player, own in players.items():
        finding = _deaths(player, players, survived[player])
        # A pass rate already counts its failures, and nobody reads its median.
        if not finding and not pass_fail:
            finding = _reversal(player, players) or _collapse(player, own, scale)
        if finding:
            found.append(finding)
    return found


def often_dies(share_survived: float) -> bool:
    return share_survived <= 1 - _COMMON_SHARE + _ROUNDING


def _deaths(
    player: str, players: Mapping[str, _Distribution], survived: Sequence[float | None]
) -> HiddenFailures | None:
    own = players[player]
    known = {index: share for index, share in enumerate(survived) if share is not None}
    died = [index for index, share in known.items() if share < 1]
    if not died or not often_dies(fmean(known.values())):
        return None
    looks_good = not near_worst(own.median) or any(
        own.median > other.median for other in players.values()
    )
    if not looks_good or all(own.scores[index] == 0 for index in died):
        return None  # The scores themselves show these deaths.
    return HiddenFailures(player, died, survived=fmean(known.values()))


def _reversal(player: str, players: Mapping[str, _Distribution]) -> HiddenFailures | None:
    own = players[player]
    for rival, other in players.items():
        reversed_order = own.median > other.median and own.mean <= other.mean + _ROUNDING
        # Chance alone often reverses two close players, so there must be failures to blame.
        if reversed_order and (failures := own.below(other.fence)):
            return HiddenFailures(player, failures, rival=rival)
    return None


def _collapse(player: str, own: _Distribution, scale: Scale) -> HiddenFailures | None:
    fall = min(own.median / 2, 1 / 3)
    if not scale.higher_is_better:
        # The upper bound of a time or a cost is often far off; thrice the median is bad enough.
        fall = min(fall, max(2 * (1 - own.median), 0.15))
    usual_deviation = median(abs(score - own.median) for score in own.scores)
    failures = own.below(own.median - max(fall, 5 * usual_deviation) + _ROUNDING)
    common = len(failures) >= max(2, _COMMON_SHARE * len(own.scores) - _ROUNDING)
    drags_the_mean = own.median - own.mean > fall / 8
    return HiddenFailures(player, failures) if common and drags_the_mean else None
