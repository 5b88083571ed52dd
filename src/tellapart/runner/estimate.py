"""What a plan would cost, worked out without a call."""

from collections import defaultdict
from dataclasses import dataclass

from tellapart.core.players import PLAYER, Price
from tellapart.core.suite import Estimate
from tellapart.runner.plan import Plan
from tellapart.runner.redo import Redo
from tellapart.runner.switchboard import Switchboard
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
    bench, results, journal = plan.bench, Results(database), Journal(database)
    seats = {(seat.info.name, PLAYER): seat for seat in plan.players}
    seats |= {(seat.info.name, role): seat for role, seat in bench.helpers.items()}
    estimates: dict[tuple[str, str], list[Estimate]] = defaultdict(list)
    for seat in plan.players:
        again = [(case, old.slot.repeat, old) for case, old in redo.owed(seat)] if redo else []
        for case, repeat, old in (*again, *((*job, None) for job in plan.owed(seat, results))):
            attempt = TrialRun(bench, journal, Switchboard(), seat, case, repeat, replaces=old)
            left = attempt.stages_left()
            for role, estimate in bench.suite.estimate(case).items():
                if bench.suite.roles.get(role, "play") in left:
                    estimates[bench.helpers.get(role, seat).info.name, role].append(estimate)
    lines = []
    for (name, role), seat in seats.items():
        paid = estimates[name, role] if seat.model else []
        lines.append(
            Forecast(
                name,
                role,
                trials=len(estimates[name, role]),
                calls=sum(each.calls for each in paid),
                input_tokens=sum(each.input_tokens for each in paid),
                output_tokens=sum(each.output_tokens for each in paid),
                price=seat.model.price if seat.model else None,
            )
        )
    return lines
