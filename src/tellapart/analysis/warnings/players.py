"""Warnings that the comparison may favour a player: its harness, its tools, or who judged it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tellapart.analysis.model_names import is_same_model, other_models
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.players import OWN_INSTRUCTIONS, OWN_TOOLS, PLAYER, PlayerInfo
from tellapart.core.text import count, listed

_HARNESS_GAP = "A gap may come from the harness rather than the model."
_ANOTHER_TEST = "That is not the test that other kinds of player take."
_MAY_SWAY = "which may sway its answers."


def hidden(summary: Summary) -> Iterator[ResultWarning]:
    if number := len(summary.hidden):
        message = (
            f"{count(number, 'player')} {'is' if number == 1 else 'are'} hidden. Verdicts, ranks "
            "and findings on the cases still allow for every player."
        )
        yield ResultWarning("players_hidden", message, warns=False)


def unequal_conditions(summary: Summary) -> Iterator[ResultWarning]:
    models = [row for row in summary.complete_contenders if not row.is_control]
    by_harness = defaultdict(list)
    for row in models:
        by_harness[row.info.harness].append(row.name)
    if len(by_harness) > 1:
        groups = "; ".join(f"{harness}: {listed(names)}" for harness, names in by_harness.items())
        message = f"The players ran in different harnesses ({groups}). {_HARNESS_GAP}"
        shared = f"they ran in different harnesses. {_HARNESS_GAP}"
        yield ResultWarning("different_harnesses", message, shared_as=shared)
    roles = summary.result_set.roles_at_work
    for row in models:
        if also := [role for role, info in roles.items() if _also_has_role(row, role, info)]:
            message = f"{row.name} is the same model as the {listed(also)}, which may favour it."
            yield ResultWarning("player_is_helper", message, shareable=True)
    # A role's model is the same in every row, so its warnings are deduplicated.
    yield from dict.fromkeys(
        warning for row in summary.rows for warning in _harness_effects(row, roles)
    )


def _harness_effects(
    row: PlayerSummary, roles: Mapping[str, PlayerInfo]
) -> Iterator[ResultWarning]:
    """Tools, instructions or another model that an agent CLI or a server brought into the run."""
    for role, info in {PLAYER: row.info, **roles}.items():
        if role not in row.spend or not row.spend[role].calls:
            continue
        who = row.name if role == PLAYER else f"The {role}, {info.name},"
        if info.is_agent:
            message = (
                f"{who} worked in a folder, with its own tools and up to "
                f"{info.settings['seconds']:,g} seconds. {_ANOTHER_TEST}"
            )
            shared = f"it worked in a folder, with its own tools. {_ANOTHER_TEST}"
            yield ResultWarning("agent_mode", message, shared_as=shared)
        elif info.settings.get(OWN_TOOLS):
            message = f"{who} runs in a program whose own tools tellapart cannot all turn off."
            yield ResultWarning("tools_not_off", message, shareable=True)
        if instructions := info.settings.get(OWN_INSTRUCTIONS):
            message = f"{who} also read your global {instructions[0]}, {_MAY_SWAY}"
            shared = f"it also read a file of global instructions, {_MAY_SWAY}"
            yield ResultWarning("own_instructions", message, shared_as=shared)
        if others := other_models(info, row.spend[role].model_versions):
            message = f"{who} was answered by another model than the one asked for."
            private = f"{listed(others)} answered for {info.model}."
            shared = "another model answered than the one that was asked for."
            about = (row.name,) if role == PLAYER else ()
            yield ResultWarning("other_model", message, private, shared_as=shared, players=about)


def _also_has_role(row: PlayerSummary, role: str, info: PlayerInfo) -> bool:
    if info.is_control:
        return False
    if is_same_model(row.info.model, info.model):
        return True
    reported = row.spend[role].model_versions if role in row.spend else ()
    return not set(reported).isdisjoint(row.model_versions)


def players_who_drafted(summary: Summary) -> Iterator[ResultWarning]:
    cases = summary.result_set.cases
    drafters = {key: case.content.get("drafted_by", ()) for key, case in cases.items()}
    everyone = {name for names in drafters.values() for name in names}
    for row in summary.rows:
        if row.is_control:
            continue
        known_as = (row.info.model, *row.model_versions)
        own = {name for name in everyone if any(is_same_model(name, each) for each in known_as)}
        if not own:
            continue
        measured = {trial.id.case for trial in row.trials if trial.measured}
        if drafted := sorted(cases[key].id for key in measured if own.intersection(drafters[key])):
            message = (
                f"{row.name} is the model that drafted {len(drafted):,} of the {len(measured):,} "
                "cases on which it was measured, which may favour it."
            )
            yield ResultWarning(
                "player_drafted_cases", message, cases=tuple(drafted), shareable=True
            )
