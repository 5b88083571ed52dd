"""A suite, its helpers and its seed: all that a trial depends on but the player and the case."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from tellapart.core import keys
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

    @cached_property
    def stored(self) -> StoredSetup:
        conditions = self.suite.conditions()
        play_key = self.stored_play_key or self._todays_play_key
        graders = self._helper_keys("steer") | self._helper_keys("examine")
        examine_key = keys.examine_setup(conditions.examine, graders, self.seed)
        return StoredSetup(
            key=keys.setup(play_key, examine_key, conditions.score),
            suite=self.name,
            play_key=play_key,
            examine_key=examine_key,
            options=self.suite.options.model_dump(
                mode="json", exclude_defaults=True, exclude=set(self.suite.roles)
            ),
            roles={role: asdict(participant.info) for role, participant in self.roles.items()},
            spec=self.suite.score_spec,
        )

    @property
    def can_replay(self) -> bool:
        """Whether the suite would play as it did when the stored plays were made."""
        return self.stored.play_key == self._todays_play_key

    @cached_property
    def _todays_play_key(self) -> str:
        return keys.play_setup(self.name, self.suite.conditions().play, self._helper_keys("play"))

    def _helper_keys(self, stage: str) -> dict[str, str]:
        return {
            role: participant.info.key
            for role, participant in self.roles.items()
            if self.suite.roles[role] == stage
        }
