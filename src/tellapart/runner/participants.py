"""From the name after -m to someone who can answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tellapart.core.controls import Control
from tellapart.core.errors import InputError
from tellapart.core.players import AGENT, Model, PlayerInfo
from tellapart.core.suite import Suite
from tellapart.models import ModelSettings, open_agent, open_model

CONTROL = "control"


@dataclass(frozen=True)
class Participant:
    """A model, a control or, with neither, a stored player who is only replayed."""

    info: PlayerInfo
    model: Model | None = None
    control: Control[Any] | None = None


def open_player(
    name: str, suite: Suite[Any], configured: Mapping[str, ModelSettings]
) -> Participant:
    if not name.startswith(f"{CONTROL}:"):
        task = suite.agent_task if name.startswith(f"{AGENT}:") else None
        model = open_agent(name, configured, task) if task else open_model(name, configured)
        return Participant(model.info, model=model)
    participants = control_players(suite)
    if name not in participants:
        raise InputError(
            f"This suite has no {name}. Its controls: {', '.join(participants) or 'none'}."
        )
    return participants[name]


def control_players(suite: Suite[Any]) -> dict[str, Participant]:
    return {
        participant.info.name: participant for participant in map(_control_player, suite.controls)
    }


def scripted_roles(suite: Suite[Any]) -> dict[str, Participant]:
    """By role."""
    return {role: _control_player(control) for role, control in suite.scripted_helpers.items()}


def open_roles(
    suite: Suite[Any], players: Iterable[Participant], configured: Mapping[str, ModelSettings]
) -> dict[str, Participant]:
    """By role. Only controls get scripted helpers unasked: a script cannot follow a model."""
    unasked = scripted_roles(suite) if all(participant.control for participant in players) else {}
    participants = {}
    for role in suite.roles:
        if name := suite.helper_name(role):
            participants[role] = open_role(name, role, suite, configured)
        elif role in unasked:
            participants[role] = unasked[role]
        else:
            raise InputError(
                f"This suite needs a {role}. Name one with --{role} PLAYER, or with "
                f'{role} = "PLAYER" in the suite\'s table in tellapart.toml.'
            )
    return participants


def open_role(
    name: str, role: str, suite: Suite[Any], configured: Mapping[str, ModelSettings]
) -> Participant:
    if not name.startswith(f"{CONTROL}:"):
        model = open_model(name, configured)
        return Participant(model.info, model=model)
    scripted = scripted_roles(suite).get(role)
    if scripted is None or scripted.info.name != name:
        other = f" or {scripted.info.name}" if scripted else ""
        raise InputError(f"{name} cannot be the {role}. Name a model{other}.")
    return scripted


def _control_player(control: Control[Any]) -> Participant:
    info = PlayerInfo(f"{CONTROL}:{control.name}", control.name, None, CONTROL, "", {})
    return Participant(info, control=control)


def stored_player(info: PlayerInfo, suite: Suite[Any]) -> Participant:
    """A seat that costs nothing."""
    return control_players(suite).get(info.name) or Participant(info)
