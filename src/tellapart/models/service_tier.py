"""Each provider's service tiers.

One that a provider lacks is refused here, since pydantic-ai would drop it and the user would pay
the standard price.
"""

from tellapart.core.errors import InputError
from tellapart.models.api import ollama
from tellapart.models.effort import is_deepseek
from tellapart.models.endpoint import Endpoint
from tellapart.models.settings import SERVICE_TIERS, ModelSettings

_TIERS = {
    **dict.fromkeys(("openai", "azure", "azure-responses", "openrouter", "google"), SERVICE_TIERS),
    "anthropic": ("auto", "default"),
}


def check_service_tier(name: str, endpoint: Endpoint, settings: ModelSettings) -> None:
    is_only_compatible = ollama.is_likely(endpoint) or is_deepseek(endpoint)
    tiers = () if is_only_compatible else _TIERS.get(endpoint.provider, ())
    if settings.service_tier and settings.service_tier not in tiers:
        known = f"It takes {' or '.join(tiers)}." if tiers else "Leave it out."
        raise InputError(
            f'{name}: this provider is not known to take service_tier = "{settings.service_tier}". '
            f"{known}"
        )
