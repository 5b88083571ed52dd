"""Works out the cost of stored calls from their tokens, at the price that the user gives today."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from tellapart.core.messages import Json, Usage
from tellapart.core.players import PLAYER, PlayerInfo, Price
from tellapart.core.trials import Spend
from tellapart.models.prices import CACHE_WRITE_FACTOR, Pricing
from tellapart.store import Results
from tellapart.store.players import StoredPlayer

_DIGITS = 10


class Costs:
    def __init__(self, results: Results) -> None:
        self._players = results.stored_players()
        self._roles = {setup.key: setup.role_keys for setup in results.setups()}

    def of(self, player: str, setup: str, spend: Mapping[str, Spend]) -> dict[str, Spend]:
        """By role, for trials of this player under this setup."""
        return {
            role: repriced(each, who.info, who.price)
            if (who := self.spender(player, setup, role))
            else each
            for role, each in spend.items()
        }

    def of_one_trial(self, player: str, setup: str, spend: Mapping[str, Spend]) -> dict[str, Spend]:
        """As `of`. The writes to a cache that format 1 left out show only in a single trial."""
        found = dict(spend)
        for role, each in spend.items():
            who = self.spender(player, setup, role)
            if not each.priced_by and (writes := implied_cache_writes(asdict(each.usage), who)):
                found[role] = replace(each, cache_write_tokens=writes)
        return self.of(player, setup, found)

    def spender(self, player: str, setup: str, role: str) -> StoredPlayer | None:
        return self._players.get(player if role == PLAYER else self._roles[setup].get(role, ""))


def repriced(spend: Spend, info: PlayerInfo, price: Price | None) -> Spend:
    """A cost from the price table stands, since the table's price of that day was the bill."""
    if spend.stated_calls == spend.calls:
        return spend
    if not ((price and price.is_users) or "user" in spend.priced_by):
        return spend
    if not spend.priced_by and spend.usage.cost_usd is not None and _stated_in_format_1(info):
        return spend
    cost = Pricing(price).cost(_unstated(spend), spend.cache_write_tokens) if price else None
    total = None if cost is None else round(cost + (spend.stated.cost_usd or 0), _DIGITS)
    return replace(spend, usage=replace(spend.usage, cost_usd=total))


def _unstated(spend: Spend) -> Usage:
    def rest(name: str) -> int | None:
        whole = getattr(spend.usage, name)
        return None if whole is None else int(whole - (getattr(spend.stated, name) or 0))

    return Usage(rest("input_tokens"), rest("cached_tokens"), rest("output_tokens"))


def _stated_in_format_1(info: PlayerInfo) -> bool:
    """It did not store who priced a call. Only these two stated their charges."""
    return info.settings.get("api") == "openrouter" or info.harness.startswith("claude-code")


def implied_cache_writes(usage: Json, who: StoredPlayer | None) -> int:
    """Format 1 charged for writes to a cache, and did not store how many there were.

    It is the whole number of them that explains one trial's cost at today's price, if any does.
    """
    price = who and who.price
    cost, given, written = (usage.get(n) for n in ("cost_usd", "input_tokens", "output_tokens"))
    if not (who and price and price.is_users and price.input and cost and given and written):
        return 0
    cached = usage.get("cached_tokens") or 0
    plain = (given - cached) * price.input + cached * price.cached + written * price.output
    writes = (cost * 1e6 - plain) / (price.input * (CACHE_WRITE_FACTOR - 1))
    # Few servers charge for writes, so there "all of it" more likely means a lower price.
    most = given - cached - ("server" in who.info.settings)
    return round(writes) if 0 < round(writes) <= most and abs(writes - round(writes)) < 0.01 else 0
