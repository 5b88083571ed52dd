"""What a plan would cost, worked out without a call."""

from collections import defaultdict
from dataclasses import dataclass

from tellapart.core.players import PLAYER, Price
from tellapart.core.suite import Estimate
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.plan import Plan
from tellapart.runner.redo import Redo
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results


@dataclass(frozen=True)
class Forecast:
    name: str
    role: str
    trials: int
    calls: float
    input_tokens: float
    output_tokens: float
    price: Price | None

    @property
    def cost_usd(self) -> float | None:
        if not self.calls:
            return 0.0
        if self.price is None:
            return None
        return (self.input_tokens * self.price.input + self.output_tokens * self.price.output) / 1e6


def forecast(plan: Plan, database: Database, redo: Redo | None = None) -> list[Forecast]:
    """One line for each player, and one for each helper."""
    suite_setup, results, journal = plan.setup, Results(database), Journal(database)
    participants = {(participant.info.name, PLAYER): participant for participant in plan.players}
    participants |= {
        (participant.info.name, role): participant
        for role, participant in suite_setup.roles.items()
    }
    estimates: dict[tuple[str, str], list[Estimate]] = defaultdict(list)
    for participant in plan.players:
        again = (
            [(case, old.id.repeat, old) for case, old in redo.pending(participant)] if redo else []
        )
        for case, repeat, old in (
            *again,
            *((*job, None) for job in plan.pending(participant, results)),
        ):
            attempt = TrialRun(
                suite_setup, journal, CallDispatcher(), participant, case, repeat, replaces=old
            )
            left = attempt.stages_left()
            for role, estimate in suite_setup.suite.estimate(case).items():
                if suite_setup.suite.roles.get(role, "play") in left:
                    estimates[suite_setup.roles.get(role, participant).info.name, role].append(
                        estimate
                    )
    lines = []
    for (name, role), participant in participants.items():
        paid = estimates[name, role] if participant.model else []
        lines.append(
            Forecast(
                name,
                role,
                trials=len(estimates[name, role]),
                calls=sum(each.calls for each in paid),
                input_tokens=sum(each.input_tokens for each in paid),
                output_tokens=sum(each.output_tokens for each in paid),
                price=participant.model.price if participant.model else None,
            )
        )
    return lines
