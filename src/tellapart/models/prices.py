"""The cost of a call: as the provider states it, else by the user's price, else by the table."""

import sys
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from tellapart.core.messages import Json, Reply, Usage
from tellapart.core.players import USERS_PRICE, Price
from tellapart.models.endpoint import Endpoint
from tellapart.models.settings import ModelSettings

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

CACHE_WRITE_FACTOR = 1.25
"""What Anthropic and OpenAI charge for writing to the cache, relative to other input."""
_SPECIAL_TIERS = ("flex", "priority", "fast", "ultrafast")


@dataclass(frozen=True)
class Pricing:
    price: Price | None
    """None if the table lacks the requested tier. A call may still be served at one that it has."""
    entry: "ModelInfo | None" = None
    """The table's entry, which also knows cache writes and the rates for long prompts."""
    requested_tier: Json = field(default_factory=dict)
    """A service tier, such as flex or priority."""

    def cost(self, usage: Usage, cache_writes: int, response: Json | None = None) -> float | None:
        """In USD. A tier that `response` states overrides the requested one."""
        price = self.price
        if usage.input_tokens is None or usage.output_tokens is None:
            is_free = price is not None and not (price.input or price.cached or price.output)
            return 0.0 if is_free else None
        cached = usage.cached_tokens or 0
        fresh = usage.input_tokens - cached
        cache_writes = min(cache_writes, fresh)
        if price and self.entry is None:
            weighted = fresh - cache_writes + cache_writes * CACHE_WRITE_FACTOR
            prompt = weighted * price.input + cached * price.cached
            return (prompt + usage.output_tokens * price.output) / 1e6

        import genai_prices

        tier = self.requested_tier | _tier(response or {})
        if self.entry is None or not _is_listed(tier, self.entry):
            return None
        counts = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            cache_read_tokens=cached,
            cache_write_tokens=cache_writes,
            output_tokens=usage.output_tokens,
        )
        rates = self.entry.get_prices(datetime.now(UTC), tier)
        return float(rates.calc_price(counts)["total_price"])


def priced(
    reply: Reply, pricing: Pricing | None, stated: float | None = None, served: Json | None = None
) -> Reply:
    """The reply with its cost, and where that came from. `served` may name the call's tier."""
    if stated is not None:
        return replace(reply, usage=replace(reply.usage, cost_usd=stated), priced_by="provider")
    if pricing is None:
        return reply
    cost = pricing.cost(reply.usage, reply.cache_write_tokens, served)
    if cost is None:
        return reply
    usage = replace(reply.usage, cost_usd=cost)
    return replace(reply, usage=usage, priced_by="user" if pricing.entry is None else "table")


def stated_charge(body: Json) -> float | None:
    """The whole bill for a call, if its response has OpenRouter's `usage.cost`."""
    usage = body.get("usage")
    if not isinstance(usage, dict) or (cost := dollars(usage.get("cost"))) is None:
        return None
    match usage:
        # With the user's own key, `cost` is only a fee, and the model's maker bills the rest.
        case {"is_byok": True, "cost_details": {"upstream_inference_cost": rest}} if dollars(rest):
            return cost + float(rest)
        case {"is_byok": True}:
            return None
        case {"is_byok": False}:
            return cost
    # From any other gateway, 0 may only mean that it does not know the model's price.
    return cost or None


def dollars(value: object) -> float | None:
    """The value, if it can be an amount of money."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value <= sys.float_info.max else None


def _tier(fields: Json) -> Json:
    given = {name: fields.get(name) for name in ("service_tier", "speed")}
    return {name: word.lower() for name, word in given.items() if isinstance(word, str)}


def _is_listed(tier: Json, entry: "ModelInfo") -> bool:
    """For a tier that it lacks, the table would give the standard price."""
    now = datetime.now(UTC)
    listed = {
        pair
        for variant in entry.price_variants or ()
        if variant.constraint is None or variant.constraint.active(now)
        for pair in variant.when.items()
    }
    return all(pair in listed for pair in tier.items() if pair[1] in _SPECIAL_TIERS)


def own_price(settings: ModelSettings) -> Price | None:
    if not (own := settings.price):
        return None
    cached = own.input if own.cached is None else own.cached
    return Price(own.input, cached, own.output, USERS_PRICE)


def find_pricing(endpoint: Endpoint, settings: ModelSettings) -> Pricing | None:
    if price := own_price(settings):
        return Pricing(price)
    if endpoint.is_own_server:
        return None

    import genai_prices

    model = settings.model
    tier = _tier({"service_tier": settings.service_tier} | settings.extra_body)
    try:
        found = genai_prices.calc_price(
            genai_prices.Usage(), model, provider_id=endpoint.provider, price_context=tier
        )
    except LookupError:
        return None
    rates = found.model_price
    # An entry without rates is a free model only where its name says so.
    if (rates.input_mtok is None or rates.output_mtok is None) and not model.endswith(":free"):
        return None
    if not _is_listed(tier, found.model):
        return Pricing(None, found.model, tier)
    cached = rates.input_mtok if rates.cache_read_mtok is None else rates.cache_read_mtok
    source = f"genai-prices {found.provider.id}/{found.model.id}"
    price = Price(_base(rates.input_mtok), _base(cached), _base(rates.output_mtok), source)
    return Pricing(price, found.model, tier)


def _base(rate: Any) -> float:
    """A rate is a number, or tiers that rise from a base."""
    return float(getattr(rate, "base", rate) or 0)
