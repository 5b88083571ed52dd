"""Works out the cost of stored calls from their tokens, at the price that the user gives today."""

from collections.abc import Mapping
from dataclasses import replace

from tellapart.core.messages import Usage
from tellapart.core.players import PLAYER, PlayerInfo, Price
from tellapart.core.trials import Spend
from tellapart.models.prices import Pricing
from tellapart.store import Results

_DIGITS = 10


class Costs:
    def __init__(self, results: Results) -> None:
        self._players = results.stored_players()
        self._roles = {setup.key: setup.role_keys for setup in results.setups()}

    def of(self, player: str, setup: str, spend: Mapping[str, Spend]) -> dict[str, Spend]:
        """By role, for trials of this player under this setup."""
        keys = self._roles[setup] | {PLAYER: player}
        priced = dict(spend)
        for role in spend.keys() & keys.keys():
            stored = self._players[keys[role]]
            priced[role] = repriced(spend[role], stored.info, stored.price)
        return priced


def repriced(spend: Spend, info: PlayerInfo, price: Price | None) -> Spend:
    """A cost from the price table stands, since the table's price of that day was the bill."""
    if spend.stated_calls == spend.calls:
        return spend
    if not ((price and price.is_users) or "user" in spend.priced_by):
        return spend
    if not spend.priced_by and _stands_from_format_1(spend.usage, info, price):
        return spend
    cost = Pricing(price).cost(_unstated(spend), spend.cache_write_tokens) if price else None
    total = None if cost is None else round(cost + (spend.stated.cost_usd or 0), _DIGITS)
    return replace(spend, usage=replace(spend.usage, cost_usd=total))


def _unstated(spend: Spend) -> Usage:
    def rest(name: str) -> int | None:
        whole = getattr(spend.usage, name)
        return None if whole is None else int(whole - (getattr(spend.stated, name) or 0))

    return Usage(rest("input_tokens"), rest("cached_tokens"), rest("output_tokens"))


def _stands_from_format_1(usage: Usage, info: PlayerInfo, price: Price | None) -> bool:
    """Format 1 stored neither who priced a call, nor how much of it was written to a cache."""
    if usage.cost_usd is None or price is None:
        return False
    api = info.settings.get("api")
    if api == "openrouter" or info.harness.startswith("claude-code"):
        return True  # These two stated their charges.
    if api == "anthropic" or (api and "server" not in info.settings):
        least, most = (Pricing(price).cost(usage, n) for n in (0, usage.input_tokens or 0))
        return least is not None and most is not None and least <= usage.cost_usd <= most + 1e-9
    return False
