"""A result set: stored trials that may be compared. analysis/loading.py makes them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.trials import (
    EDITED,
    SEPARATING_ONLY,
    UNTIL_CLEAR,
    Spend,
    StoredCase,
    StoredSetup,
    Trial,
    TrialId,
)
from tellapart.stats.drift import Change
from tellapart.store import Journal


@dataclass(frozen=True)
class Disagreement:
    """A trial that another judge graded differently."""

    player: str
    case: str
    repeat: int
    score: float | None
    other_score: float | None
    metrics: Mapping[str, tuple[float | None, float | None]]
    """Those that differ, each as it is here and as the other judge has it."""


@dataclass(frozen=True)
class OtherJudge:
    roles: Mapping[str, str]
    """Who filled each role then."""
    ours: str
    theirs: str
    compared: int
    """How many trials both have graded."""
    disagreements: Sequence[Disagreement]


@dataclass(frozen=True)
class Sitting:
    """One time that a player took the cases. `run --again` begins another."""

    day: str | None
    score: float | None
    """The grader's own, without the user's corrections. None while it is unfinished."""
    versions: Mapping[str, Sequence[str]]
    """By role, the model versions that answered."""
    change: Change | None


@dataclass(frozen=True)
class Listing:
    """Where a result set stands among all those of a report."""

    title: str
    """The suite's name, with a number unless it is the only set, or the only main one."""
    place: int
    is_main: bool
    """It is one of those that `run all` plays."""
    is_one_of_several: bool
    """Its suite has other sets."""


@dataclass(frozen=True)
class ResultSet:
    """Players on one set of cases under one setup. Cases and players are held by key."""

    setup: StoredSetup
    source: str
    public: bool
    cases: Mapping[str, StoredCase]
    players: Mapping[str, PlayerInfo]
    trials: Sequence[Trial]
    """By player, then case, then repeat."""
    retired_trials: int = 0
    """How many more trials are stored, of cases that have since been edited or removed."""
    notes: Sequence[ResultWarning] = ()
    """Warnings found while loading: assumptions made, and the calibration of its roles."""
    selections: Set[tuple[str, str]] = frozenset()
    """Pairs of a player's key and a case selection that it ran with, such as UNTIL_CLEAR."""
    size: int = 0
    """How many cases the set has, played or not."""
    outdated: Mapping[str, int] = field(default_factory=dict)
    """By a player's key: how many trials it lacks only because cases were edited after its run."""
    spend: Mapping[str, Mapping[str, Spend]] | None = None
    """By a player's key and then by role, where the trials were loaded without their own."""
    other_judges: Sequence[OtherJudge] | None = None
    """Only if they were asked for."""
    earlier_judges: Mapping[str, Mapping[TrialId, float]] = field(default_factory=dict)
    """By name: the grades that other judges gave the replies that the user has reviewed."""
    sittings: Mapping[str, Sequence[Sitting]] = field(default_factory=dict)
    """By the key of a player that sat again: oldest first. Only the last has trials here."""
    stale_players: Set[str] = frozenset()
    """The keys of the players whose instructions were edited after their run."""
    is_past: bool = False
    """It holds retired cases or earlier sittings, which only `--all` shows."""
    added: Set[str] = frozenset()
    """The keys of the players that the run just ended has brought into it."""
    listing: Listing | None = None
    """Given once, so that neither sharing nor hiding a player changes it."""
    is_stored: bool = True
    """False for scores read from a file, to which no command of a workspace applies."""
    is_shared: bool = False
    """It is the copy for readers, who are told what was found and not what to do."""
    was_reviewed: bool = False
    """Before players were hidden. The review of one changes how the others are scored."""

    @property
    def title(self) -> str:
        return self.listing.title if self.listing else self.setup.suite

    @property
    def is_one_of_several(self) -> bool:
        return bool(self.listing and self.listing.is_one_of_several)

    @property
    def roles(self) -> dict[str, PlayerInfo]:
        return {role: PlayerInfo(**info) for role, info in self.setup.roles.items()}

    @cached_property
    def roles_at_work(self) -> dict[str, PlayerInfo]:
        """Without a judge that none of these trials needed."""
        judge = self.setup.spec.reviewed_role
        spends = self.spend.values() if self.spend else (trial.spend for trial in self.trials)
        is_idle = judge and not any(judge in each for each in spends)
        return {role: info for role, info in self.roles.items() if not (is_idle and role == judge)}

    @cached_property
    def is_reviewed(self) -> bool:
        role = self.setup.spec.reviewed_role
        return self.was_reviewed or (bool(role) and any(t.is_sampled for t in self.trials))

    @property
    def unit_count(self) -> int:
        """The number of cases, with twins counted as one, as in verdicts."""
        return len({(case.twin, None if case.twin else key) for key, case in self.cases.items()})

    def players_with(self, selection: str) -> list[str]:
        return [
            info.name for key, info in self.players.items() if (key, selection) in self.selections
        ]

    @property
    def stopping_players(self) -> set[str]:
        """The names of those that left out cases only once a verdict was clear."""
        return {*self.players_with(UNTIL_CLEAR)} - {*self.players_with(SEPARATING_ONLY)}

    def without_players(self, keys: Set[str]) -> Self:
        if not keys:
            return self
        return replace(
            self,
            players={key: info for key, info in self.players.items() if key not in keys},
            trials=[trial for trial in self.trials if trial.id.player not in keys],
            sittings={key: own for key, own in self.sittings.items() if key not in keys},
        )

    def player_of(self, trial: Trial) -> str:
        return self.players[trial.id.player].name

    def case_of(self, trial: Trial) -> StoredCase:
        return self.cases[trial.id.case]

    def spend_of(self, trials: Sequence[Trial]) -> dict[str, Spend]:
        """By role, for all of one player's trials. The player's own is always there, and first."""
        if self.spend is None:
            parts = [trial.spend for trial in trials]
        else:
            parts = [self.spend[trials[0].id.player]]
        roles = [PLAYER, *sorted({role for part in parts for role in part} - {PLAYER})]
        return {role: Spend.total(part[role] for part in parts if role in part) for role in roles}

    def cases_sent(self, journal: Journal) -> dict[str, int]:
        """How many of these cases each provider has been sent."""
        ids = {case.first_id for case in self.cases.values()}
        sent = journal.exposures(self.setup.suite)
        return Counter(provider for case, provider in sent if case in ids)


def without_outdated(trials: Sequence[Trial]) -> Sequence[Trial]:
    """For one player's trials. If it lacks only edited cases, it is complete on the others."""
    gaps = [trial for trial in trials if not trial.measured]
    if 0 < len(gaps) < len(trials) and all(trial.reason == EDITED for trial in gaps):
        return [trial for trial in trials if trial.measured]
    return trials


def by_player(trials: Iterable[Trial]) -> dict[str, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.id.player].append(trial)
    return groups
