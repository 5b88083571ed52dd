"""Whether a model has changed behind its name, by its sittings from `run --again`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tellapart.analysis.placing import Placer
from tellapart.analysis.result_set import Sitting
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.core.players import PLAYER
from tellapart.core.text import count, listed
from tellapart.stats.drift import Change


def drift(summary: Summary) -> Iterator[ResultWarning]:
    for key, sittings in summary.result_set.sittings.items():
        name = summary.result_set.players[key].name
        found = _of_player(key, name, sittings, summary)
        yield from (replace(each, players=(name,)) for each in found)


def _of_player(
    key: str, name: str, sittings: Sequence[Sitting], summary: Summary
) -> Iterator[ResultWarning]:
    *earlier, latest = sittings
    if change := latest.change:
        yield _latest(key, sittings, change, summary)
    else:
        why = "is unfinished" if latest.score is None else "shares no graded case with them"
        message = f"{name} has {count(len(earlier), 'earlier sitting')}. The latest {why}."
        yield ResultWarning("sittings", message, warns=False, shareable=True)
    if days := [str(each.day) for each in earlier if each.change and each.change.is_clear]:
        message = f"{name} had clearly changed in an earlier sitting, of {listed(days)}."
        yield ResultWarning("earlier_drift", message, warns=False, shareable=True)


def _latest(
    key: str, sittings: Sequence[Sitting], change: Change, summary: Summary
) -> ResultWarning:
    scale, latest, result_set = summary.scale, sittings[-1], summary.result_set
    name = result_set.players[key].name
    baseline = [sittings[index] for index in change.baseline]
    days = " to ".join(dict.fromkeys(str(each.day) for each in (baseline[0], baseline[-1])))
    then = f"{'its sitting' if len(baseline) == 1 else f'its {len(baseline)} sittings'} of {days}"
    on = count(len(change.differences), scale.unit)
    versions, result = _versions(baseline, latest), change.comparison
    if not change.is_clear:
        most = scale.show_gap(max(-result.low, result.high))
        message = (
            f"{name} shows no clear change on {latest.day} from {then}. "
            f"On {on}, a change of up to {most} is not ruled out."
        )
        return ResultWarning("sittings", message, versions, warns=False, shareable=True)
    least, most = map(scale.show_gap, sorted((abs(result.low), abs(result.high))))
    message = (
        f"{name} has changed: on {latest.day} it is {result.verdict} than in {then}, "
        f"by between {least} and {most} on {on}."
    )
    moved = {unit for unit, gap in change.differences.items() if gap * result.low > 0}
    trials = [trial for trial in result_set.trials if trial.id.player == key]
    places, _ = Placer(result_set).places_and_repeats(trials)
    ids = summary.case_ids(t for t, (unit, _) in zip(trials, places, strict=True) if unit in moved)
    return ResultWarning("drift", message, versions, ids, shareable=True)


def _versions(baseline: Sequence[Sitting], latest: Sitting) -> str:
    """The player's, and a host's or judge's if that changed, since it may be the cause."""
    sentences = []
    for role, now in latest.versions.items():
        then = sorted({name for each in baseline for name in each.versions.get(role, ())})
        was, is_now = (", ".join(each) or "not reported" for each in (then, now))
        whose = "The model version" if role == PLAYER else f"The {role}'s version"
        if was != is_now:
            sentences.append(f"{whose} was {was}, and is now {is_now}.")
        elif role == PLAYER:
            sentences.append(f"{whose} is {'still ' if now else ''}{is_now}.")
    return " ".join(sentences)
