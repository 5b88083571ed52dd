"""The options of `tellapart run` that save calls."""

from collections.abc import Callable
from dataclasses import replace

from tellapart.analysis.early_stopping import idle_cases, is_clear, rivals
from tellapart.analysis.result_set import load_result_set
from tellapart.analysis.summary import Summary, summarise
from tellapart.cli import shared
from tellapart.core.errors import InputError
from tellapart.core.text import count
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR
from tellapart.runner.plan import Plan
from tellapart.store import Results


def _stored(plan: Plan, results: Results) -> Summary:
    return summarise(load_result_set(results, plan.setup.stored, plan.stored_set))


def separating_only(plan: Plan, results: Results) -> Plan:
    idle = set(idle_cases(_stored(plan, results)))
    wanted = frozenset(case.id for case, _ in plan.jobs)
    if wanted <= idle:
        raise InputError("None of these cases separates the stored players. Add harder ones.")
    if not wanted & idle:
        shared.tell("Stored results give no reason to leave out any case.")
        return plan
    shared.tell(f"Leaving out {count(len(wanted & idle), 'case')} that separated no one.")
    return replace(plan, only=wanted - idle, terms=(*plan.terms, SEPARATING_ONLY))


def until_clear(plan: Plan, results: Results) -> tuple[Plan, Callable[[], bool]]:
    """The plan, and what says that it has gone far enough."""
    names = [participant.info.name for participant in plan.players]
    if len(names) == 1 and not rivals(_stored(plan, results), names):
        raise InputError("--until-clear needs a rival. Give a second -m, or run one first.")
    return (
        replace(plan, terms=(*plan.terms, UNTIL_CLEAR)),
        lambda: is_clear(_stored(plan, results), names),
    )
