"""An API player's server address and API key."""

import ipaddress
import os
from urllib.parse import urlsplit

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.messages import Json
from tellapart.models.providers import PROVIDERS, Provider, find_provider
from tellapart.models.redaction import quote_error, redact_answer
from tellapart.models.settings import ModelSettings, check_url

_NO_KEY = "no-key"
"""Sent to a server that needs no key. Otherwise an SDK would send the user's real one."""
_OUTPUT_LIMITS = {"max_tokens", "max_completion_tokens", "max_output_tokens"}


class Endpoint:
    def __init__(self, prefix: str, settings: ModelSettings) -> None:
        provider = find_provider(prefix)
        self.prefix = prefix
        self.provider = provider.name
        self.url = settings.base_url or _url_from_environment(provider) or provider.default_url
        self.is_own_server = settings.base_url is not None or prefix == "ollama"
        """If so, its model names cannot be looked up for prices or supported efforts."""
        if settings.api_key_env:
            self.key_variables: tuple[str, ...] = (settings.api_key_env,)
        else:
            self.key_variables = () if settings.base_url else provider.key_variables
        self._needs_key = bool(settings.api_key_env) or (prefix in PROVIDERS and not self.url)
        self.has_output_limit = bool(_OUTPUT_LIMITS & {*settings.sampling, *settings.extra_body})
        if settings.price:
            self.may_bill = bool(settings.price.input or settings.price.output)
        else:
            is_local = self.is_own_server and self.is_loopback
            self.may_bill = bool(settings.api_key_env) or not is_local

    @property
    def recipient(self) -> str:
        return urlsplit(self.url).netloc if self.url else self.provider

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url or "").hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def identity(self) -> Json:
        """Identifies the server in stored results. A local one may change its port."""
        if not self.url:
            return {"api": self.prefix}
        host = "localhost" if self.is_loopback else self.recipient
        return {"api": self.prefix, "server": host + urlsplit(self.url).path}

    def key(self) -> str | None:
        """None lets the provider find its own credentials, as Bedrock does."""
        for variable in self.key_variables:
            if key := os.environ.get(variable, "").strip():
                if not (key.isascii() and key.isprintable()):
                    raise PlayerStopped(f"{variable} holds a character that no key has. Reset it.")
                return key
        if self._needs_key:
            variables = " or ".join(self.key_variables)
            raise PlayerStopped(f"No API key. Set the environment variable {variables}.")
        return _NO_KEY if self.url else None

    def redact(self, answer: str) -> str:
        return redact_answer(answer, self._keys())

    def quote(self, error: str) -> str:
        return quote_error(error, self._keys())

    def _keys(self) -> list[str]:
        return [os.environ.get(variable, "").strip() for variable in self.key_variables]


def _url_from_environment(provider: Provider) -> str | None:
    url = os.environ.get(provider.url_variable or "", "").strip()
    try:
        return check_url(url) if url else None
    except ValueError as error:
        raise InputError(f"{provider.url_variable}: {error}.") from None
