"""What a plan would cost, worked out without a call."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.core.players import PLAYER, Price
from tellapart.core.suite import Estimate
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
    """One line for each player, and one for each role."""
    setup, results, journal = plan.setup, Results(database), Journal(database)
    everyone = {(player.info.name, PLAYER): player for player in plan.players}
    everyone |= {(each.info.name, role): each for role, each in setup.roles.items()}
    stages = {PLAYER: "play"} | {role: setup.suite.roles[role].stage for role in setup.roles}
    estimates: dict[tuple[str, str], list[Estimate]] = defaultdict(list)
    for player in plan.players:
        for job in (*(redo.pending(player) if redo else ()), *plan.pending(player, results)):
            left = TrialRun(setup, journal, player, job).stages_left()
            for role, estimate in setup.suite.estimate(job.case).items():
                if stages.get(role) in left:
                    estimates[setup.roles.get(role, player).info.name, role].append(estimate)
    lines = []
    for (name, role), participant in everyone.items():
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


def total_calls(lines: Sequence[Forecast]) -> int:
    return round(sum(line.calls for line in lines))


def total_cost(lines: Sequence[Forecast]) -> float | None:
    """Unknown if any part is, or it would pass for a smaller bill."""
    costs = [line.cost_usd for line in lines if line.cost_usd is not None]
    return sum(costs) if len(costs) == len(lines) else None
