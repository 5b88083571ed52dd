"""The API providers: where each one's key and address come from."""

from dataclasses import dataclass

from tellapart.core.errors import InputError


@dataclass(frozen=True)
class Provider:
    name: str
    key_variables: tuple[str, ...]
    """Environment variables. The first that is set holds the API key."""
    url_variable: str | None = None
    default_url: str | None = None


# The common providers are listed so that naming one imports nothing. pydantic-ai knows the rest.
_OPENAI = Provider("openai", ("OPENAI_API_KEY",), "OPENAI_BASE_URL")
PROVIDERS = {
    "openai": _OPENAI,
    "openai-chat": _OPENAI,
    "openai-responses": _OPENAI,
    "anthropic": Provider("anthropic", ("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL"),
    "google": Provider("google", ("GOOGLE_API_KEY", "GEMINI_API_KEY"), "GOOGLE_GEMINI_BASE_URL"),
    "openrouter": Provider("openrouter", ("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL"),
    "ollama": Provider(
        "ollama", ("OLLAMA_API_KEY",), "OLLAMA_BASE_URL", "http://localhost:11434/v1"
    ),
}
_UNLISTED_KEYS = {
    "azure": ("AZURE_OPENAI_API_KEY",),
    "azure-responses": ("AZURE_OPENAI_API_KEY",),
    "vllm": ("VLLM_API_KEY",),
}
"""pydantic-ai reads these without listing them, and only a known key can be redacted."""


def find_provider(prefix: str) -> Provider:
    if prefix in PROVIDERS:
        return PROVIDERS[prefix]

    from pydantic_ai.providers import infer_provider_class

    # Without a base_url, these would send the cases straight to OpenAI or another provider.
    if prefix == "litellm" or prefix.startswith("gateway/"):
        raise InputError(
            f"{prefix} has no address of its own. Give the gateway's as base_url in tellapart.toml."
        )
    try:
        provider_class = infer_provider_class(prefix)
    except ValueError:
        raise InputError(
            f"Unknown provider {prefix!r}. Use anthropic, openai, google, openrouter, ollama, "
            "local or another that pydantic-ai knows, or give a base_url in tellapart.toml."
        ) from None
    except ImportError as error:
        raise InputError(f"The provider {prefix} needs another package. {error}") from None
    return Provider(prefix, _UNLISTED_KEYS.get(prefix, tuple(provider_class.credential_env_vars)))
