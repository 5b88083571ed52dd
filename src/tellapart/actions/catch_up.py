"""Before results are shown, they catch up with the user's renames, prices, labels and weights."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tellapart.actions.user_output import Feedback
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.errors import InputError
from tellapart.core.players import EARLIER
from tellapart.core.text import count, listed
from tellapart.runner.edits import Edits, Unapplied
from tellapart.runner.renames.players import PlayerNames
from tellapart.runner.stored_plans import StoredPlans
from tellapart.store import Database, Results
from tellapart.workspace.folder import CONFIG, Workspace


@dataclass
class Behind:
    """What the stored results could not catch up with, by play key."""

    unapplied: dict[str, Unapplied] = field(default_factory=lambda: defaultdict(Unapplied))
    faults: dict[str, str] = field(default_factory=dict)
    earlier_instructions: set[str] = field(default_factory=set)
    """The keys of the players whose instructions have been edited since."""

    def noted_in(self, result_sets: Sequence[ResultSet]) -> list[ResultSet]:
        stale = self.earlier_instructions
        return [
            replace(each, notes=[*self._warnings(each), *each.notes], stale_players=stale)
            for each in result_sets
        ]

    def tell(self, result_sets: Sequence[ResultSet], feedback: Feedback) -> None:
        for message in dict.fromkeys(
            w.in_full for each in result_sets for w in self._warnings(each)
        ):
            feedback.tell(message, "yellow")

    def _warnings(self, result_set: ResultSet) -> Iterator[ResultWarning]:
        setup, source = result_set.setup, result_set.source
        left = self.unapplied[setup.play_key]
        flags = "".join(f" --{role} {name}" for role, name in (left.graders | left.judges).items())
        rescore = f"Run: tellapart rescore {setup.suite}{flags}"
        if fault := self.faults.get(setup.play_key):
            message = "These are the stored grades. Any later edit could not be read."
            yield ResultWarning("edits_unread", message, fault, shareable=True)
        if options := [*left.options, *left.judges]:
            message = f"These grades do not follow {listed(options)} in {CONFIG}."
            plain = "These grades do not follow a later change to how they are given."
            yield ResultWarning("stale_grades", message, rescore, shareable=True, for_readers=plain)
        if cases := left.labels.get(source):
            stale = f"These grades follow the earlier labels of {count(len(cases), 'case')}"
            message = f"{stale}, since grading again cannot be done here for free."
            yield ResultWarning(
                "stale_grades", message, rescore, cases, shareable=True, for_readers=f"{stale}."
            )
        if cases := left.rewritten.get(source):
            message = (
                f"What a player sees has been edited in {count(len(cases), 'case')}. These results "
                "are of the earlier text, until the next run."
            )
            yield ResultWarning("stale_cases", message, cases=cases, shareable=True)
        for key, info in result_set.players.items():
            if key in self.earlier_instructions and EARLIER not in info.name:
                message = (
                    f"The instructions of {info.name} have been edited. These results are of the "
                    "earlier ones, until it is run again."
                )
                yield ResultWarning(
                    "stale_instructions", message, shareable=True, players=(info.name,)
                )


def follow_players(workspace: Workspace, database: Database, feedback: Feedback) -> PlayerNames:
    """Stores the names and prices that tellapart.toml gives today."""
    results = Results(database)
    names = PlayerNames(workspace.config, results, feedback.tell)
    if changes := names.changes():
        results.save_players(changes, is_run=False)
    if restored := names.restored():
        results.save_players(restored)  # The one run last has the plain name.
    return names


def catch_up(
    workspace: Workspace, database: Database, suite: str | None, feedback: Feedback
) -> Behind:
    """No call is made. A mistake in the user's files is noted, and hides no result."""
    if database.is_read_only:
        database.detach()
    results, behind = Results(database), Behind()
    gone: dict[str, None] = {}
    plans: dict[str, StoredPlans] = {}
    for number, setup in enumerate(results.latest_setups(suite)):
        try:
            if not number:
                names = follow_players(workspace, database, feedback)
                behind.earlier_instructions = names.with_earlier_instructions()
            own = plans.setdefault(
                setup.suite, StoredPlans(workspace, setup.suite, results, feedback.tell)
            )
            for each in results.case_sets(setup.play_key):
                if each.digest and not (workspace.root / each.source).exists():
                    gone[each.source] = None
            if edits := Edits(setup, own, workspace, database, feedback.tell):
                if workspace.is_in_use():
                    database.detach()  # The run goes on under the options that it began with.
                behind.unapplied[setup.play_key] = edits.apply()
        except InputError as fault:
            database.require_sound()
            behind.faults[setup.play_key] = str(fault)
    for source in gone:
        feedback.tell(
            f"{source} is gone, so its results show no later edit. If the cases have moved, "
            "`tellapart run` finds them again at no cost.",
            "yellow",
        )
    return behind
