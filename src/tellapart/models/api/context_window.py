"""Whether a local server gives its model less context than the model can take.

llama.cpp divides its context among its slots, and Ollama chooses one by the machine's memory. A
conversation that outgrows such a window says nothing about the model.
"""

from collections.abc import Awaitable
from typing import NamedTuple

import httpx2

from tellapart.core.errors import TransientError, WastedCall
from tellapart.core.messages import Json, Reply
from tellapart.models.api import ollama
from tellapart.models.api.http_client import Client
from tellapart.models.finish_and_usage import counted

_SLACK = 8
"""Servers keep a few tokens of the window for themselves."""


class Window(NamedTuple):
    given: int | None
    trained: int | None
    remedy: str


async def check_window(reply: Reply, asking: Awaitable[Window]) -> None:
    """Raises if the server's setting, and not the model's own limit, ended this reply."""
    try:
        given, trained, remedy = await asking
    except httpx2.HTTPError:
        raise TransientError("The server did not say how much context it gives.") from None
    if not trained or (given and given >= trained):
        return
    used = (reply.usage.input_tokens or 0) + (reply.usage.output_tokens or 0)
    if reply.finish == "context" or not given or used + _SLACK >= given:
        size = f"{given:,}" if given else "an unknown part"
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
    models = _listed(await client.ask_about_itself(f"{url}/models"), "data")
    # With one model loaded, it answers to any name.
    named = [each for each in models if each.get("id") == model] or models[:1]
    meta = named[0].get("meta") if named else None
    remedy = "Start llama-server with a larger -c, or fewer slots (-np)."
    return Window(counted(meta, "n_ctx"), counted(meta, "n_ctx_train"), remedy)


async def ollama_window(client: Client, url: str, model: str) -> Window:
    root = ollama.root_of(url)
    loaded = _listed(await client.ask_about_itself(f"{root}/api/ps"), "models")
    names = (model.lower(), f"{model.lower()}:latest")
    own = next((each for each in loaded if str(each.get("name")).lower() in names), None)
    facts = (await client.ask_about_itself(f"{root}/api/show", {"model": model})).get("model_info")
    kind = facts.get("general.architecture") if isinstance(facts, dict) else None
    remedy = "Raise OLLAMA_CONTEXT_LENGTH, or the context length in Ollama's settings."
    return Window(counted(own, "context_length"), counted(facts, f"{kind}.context_length"), remedy)


def _listed(body: Json, name: str) -> list[Json]:
    found = body.get(name)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
