"""Detects a local server whose context window is smaller than its model supports.

llama.cpp splits the window among its parallel slots, and Ollama sizes it by the machine's memory.
Overflowing such a window is not the model's fault.
"""

from collections.abc import Awaitable
from typing import NamedTuple

import httpx2

from tellapart.core.errors import TransientError, WastedCall
from tellapart.core.messages import Json, Reply
from tellapart.models.api import ollama
from tellapart.models.api.http_client import Client
from tellapart.models.finish_and_usage import sum_counts

_RESERVED_TOKENS = 8
"""Servers keep a few tokens of the window for themselves."""


class Window(NamedTuple):
    configured: int | None
    trained: int | None
    remedy: str


async def check_window(reply: Reply, lookup: Awaitable[Window]) -> None:
    """Raises if the server's setting, and not the model's own limit, ended this reply."""
    try:
        configured, trained, remedy = await lookup
    except httpx2.HTTPError:
        raise TransientError("The server did not say how much context it gives.") from None
    if not trained or (configured and configured >= trained):
        return
    used = (reply.usage.input_tokens or 0) + (reply.usage.output_tokens or 0)
    if reply.finish == "context" or not configured or used + _RESERVED_TOKENS >= configured:
        size = f"{configured:,}" if configured else "an unknown part"
        raise WastedCall(
            f"The server gives this model {size} of its {trained:,} tokens of context, which was "
            f"too little. {remedy}"
        )


def is_llama_cpp(body: Json) -> bool:
    match body:
        case {"timings": _} | {"error": {"type": "exceed_context_size_error"}}:
            return True
    return False


async def llama_cpp_window(client: Client, url: str, model: str) -> Window:
    models = _objects(await client.get_metadata(f"{url}/models"), "data")
    # With one model loaded, it answers to any name.
    named = [each for each in models if each.get("id") == model] or models[:1]
    meta = named[0].get("meta") if named else None
    remedy = "Start llama-server with a larger -c, or fewer slots (-np)."
    return Window(sum_counts(meta, "n_ctx"), sum_counts(meta, "n_ctx_train"), remedy)


async def ollama_window(client: Client, url: str, model: str) -> Window:
    root = ollama.root_url(url)
    loaded = _objects(await client.get_metadata(f"{root}/api/ps"), "models")
    names = (model.lower(), f"{model.lower()}:latest")
    own = next((each for each in loaded if str(each.get("name")).lower() in names), None)
    info = (await client.get_metadata(f"{root}/api/show", {"model": model})).get("model_info")
    architecture = info.get("general.architecture") if isinstance(info, dict) else None
    remedy = "Raise OLLAMA_CONTEXT_LENGTH, or the context length in Ollama's settings."
    return Window(
        sum_counts(own, "context_length"),
        sum_counts(info, f"{architecture}.context_length"),
        remedy,
    )


def _objects(body: Json, name: str) -> list[Json]:
    found = body.get(name)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
