"""The estimate of `run --dry-run`, for the terminal and as JSON."""

from collections.abc import Sequence

from rich.console import Console

from tellapart.core import text
from tellapart.core.messages import Json
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say
from tellapart.runner.forecast import Forecast, total_calls, total_cost


def forecast_json(lines: Sequence[Forecast]) -> Json:
    estimates = [
        {"player": line.name, "role": line.role, "calls": line.calls, "cost_usd": line.cost_usd}
        for line in lines
    ]
    return {"estimates": estimates}


def print_forecast(console: Console, lines: Sequence[Forecast]) -> None:
    rows = [
        [
            line.name,
            line.role,
            line.price.source if line.price else "none",
            *map(text.tokens, (line.trials, line.calls, line.input_tokens, line.output_tokens)),
            text.dollars(line.cost_usd),
        ]
        for line in lines
    ]
    header = ["", "Role", "Price from", "Trials", "Calls", "Tokens in", "Tokens out", "Cost"]
    print_table(console, TextTable("Estimate of what is left to play", header, rows, labels=3))
    calls, cost = text.count(total_calls(lines), "call"), text.dollars(total_cost(lines))
    say(console, f"\nAbout {calls}, cost {cost}. A model that reasons can cost several times more.")
