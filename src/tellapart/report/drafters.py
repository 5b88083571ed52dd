"""Players that are measured on cases of their own making."""

import re
from collections.abc import Iterator

from tellapart.core.players import PLAYER
from tellapart.models.settings import EFFORTS
from tellapart.report.caveat import Caveat
from tellapart.report.summary import Summary

# What leaves a model the same one: an effort, a snapshot's date, a router's tier.
_TRIMMINGS = re.compile(
    rf"(@({'|'.join(EFFORTS)})|[-@]20\d\d-?\d\d-?\d\d|[-:]latest|:(free|nitro|floor|thinking))+$"
)


def players_who_drafted(summary: Summary) -> Iterator[Caveat]:
    cases = summary.study.cases
    drafters = {key: case.content.get("drafted_by", ()) for key, case in cases.items()}
    everyone = {name for names in drafters.values() for name in names}
    for row in summary.rows:
        if row.is_control:
            continue
        known_as = (row.info.model, *row.spend[PLAYER].model_versions)
        own = {name for name in everyone if any(is_same_model(name, each) for each in known_as)}
        measured = {trial.slot.case for trial in row.trials if trial.measured}
        if drafted := sorted(cases[key].id for key in measured if own.intersection(drafters[key])):
            message = (
                f"{row.name} is the model that drafted {len(drafted):,} of the {len(measured):,} "
                "cases on which it was measured, which may favour it."
            )
            yield Caveat("player_drafted_cases", message, cases=tuple(drafted))


def is_same_model(a: str, b: str) -> bool:
    """Whatever the provider's prefix, and however it spells a version number."""
    shorter, longer = sorted(map(_plain, (a, b)), key=len)
    return longer == shorter or longer.endswith(f":{shorter}")


def _plain(name: str) -> str:
    last = name.lower().replace("\\", "/").rstrip("/").rpartition("/")[2]
    return _TRIMMINGS.sub("", last).replace(".", "-")
