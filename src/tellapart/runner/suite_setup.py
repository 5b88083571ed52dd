"""A suite with its roles filled and its seed: all that a trial needs but a player and a case."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from tellapart.core import keys
from tellapart.core.messages import Json
from tellapart.core.suite import Suite
from tellapart.core.trials import StoredSetup
from tellapart.runner.participants import Participant


@dataclass(frozen=True)
class SuiteSetup:
    name: str
    suite: Suite[Any]
    roles: Mapping[str, Participant]
    seed: str
    stored_play_key: str | None = None
    """Set to grade plays that were made under earlier conditions."""
    configured: Json = field(default_factory=dict)
    """What tellapart.toml says of the suite. It is stored, so that `report` can tell a later edit
    from an option that was given for one command."""

    @cached_property
    def stored(self) -> StoredSetup:
        conditions = self.suite.conditions()
        play_key = self.stored_play_key or self._todays_play_key
        graders = _keys(self.roles_in("examine", "both"))
        examine_key = keys.examine_setup(conditions.examine, graders, self.seed)
        return StoredSetup(
            key=keys.setup(play_key, examine_key, conditions.score),
            suite=self.name,
            play_key=play_key,
            examine_key=examine_key,
            options=self.suite.changed_options(),
            roles={role: asdict(each.info) for role, each in self.roles.items()},
            spec=self.suite.score_spec,
            calibrated=[name for name, role in self.suite.roles.items() if role.calibration],
            seed=keys.fingerprint(self.seed),
        )

    @property
    def can_replay(self) -> bool:
        """Whether the suite would play as it did when the stored plays were made."""
        return self.stored.play_key == self._todays_play_key

    def roles_in(self, *stages: str) -> dict[str, Participant]:
        declared = self.suite.roles
        return {role: each for role, each in self.roles.items() if declared[role].stage in stages}

    @cached_property
    def _todays_play_key(self) -> str:
        roles = self.roles_in("play")
        if not any(each.control for each in roles.values()):
            # A run of controls gets its own key, so that its scripted judge never regrades a model.
            roles |= {role: each for role, each in self.roles.items() if each.is_default}
        return keys.play_setup(self.name, self.suite.conditions().play, _keys(roles))


def _keys(roles: Mapping[str, Participant]) -> dict[str, str]:
    return {role: each.info.key for role, each in roles.items()}
