"""A Hugging Face model that runs in this process."""

import asyncio
import threading
from concurrent.futures import Future
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tellapart.core.errors import InputError, PlayerStopped, Unmeasured
from tellapart.core.messages import Reply, Request
from tellapart.core.players import Model, PlayerInfo, Price
from tellapart.models.settings import ModelSettings

if TYPE_CHECKING:
    from tellapart.models.local_generation import Generator

_DEFAULT_MAX_TOKENS = 512


class LocalModel(Model):
    price = Price(0.0, 0.0, 0.0, "runs on this machine")

    def __init__(self, name: str, settings: ModelSettings) -> None:
        for option in ("effort", "extra_body", "api_key_env", "price", "service_tier"):
            if getattr(settings, option):
                raise InputError(f"{name}: a local model takes no {option}. Leave it out.")
        if not (find_spec("torch") and find_spec("transformers")):
            raise InputError(
                f"{name} needs PyTorch and transformers. In tellapart's folder, run: "
                'pip install ".[local]" (or: uv tool install --reinstall ".[local]")'
            )
        self._source = settings.model
        self._max_tokens = settings.max_tokens or _DEFAULT_MAX_TOKENS
        self._temperature = settings.temperature or 0.0
        self._generator: Generator | None = None
        self._lock = threading.Lock()
        self.info = PlayerInfo(
            name=name,
            model=settings.model,
            effort=None,
            harness="local",
            provider="this machine",
            settings={"max_tokens": self._max_tokens, "temperature": self._temperature},
        )

    async def complete(self, request: Request) -> Reply:
        cancelled = threading.Event()
        outcome: Future[Reply] = Future()
        outcome.set_running_or_notify_cancel()
        # A daemon thread, since Python would wait at exit for an executor to finish a download.
        threading.Thread(
            target=self._generate, args=(request, cancelled, outcome), daemon=True
        ).start()
        try:
            return await asyncio.wrap_future(outcome)
        except asyncio.CancelledError:
            cancelled.set()
            if self._generator:
                # Exiting while torch computes aborts the process. It stops at the next layer.
                await asyncio.to_thread(outcome.exception)
            raise

    async def close(self) -> None:
        self._generator = None

    def _generate(
        self, request: Request, cancelled: threading.Event, outcome: Future[Reply]
    ) -> None:
        try:
            with self._lock:
                generator = self._generator = self._generator or self._load()
                reply = generator.reply(request, self._max_tokens, self._temperature, cancelled)
            outcome.set_result(reply)
        except Unmeasured as error:
            outcome.set_exception(error)
        except Exception as error:  # Out of memory, or a chat template that rejects these roles.
            outcome.set_exception(Unmeasured(f"{self._source} failed: {_summary(error)}"))

    def _load(self) -> "Generator":
        try:
            from tellapart.models.local_generation import Generator

            folder = Path(self._source).expanduser()
            return Generator(str(folder) if folder.is_dir() else self._source)
        except Exception as error:  # The hub, the disk and torch each raise their own kinds.
            raise PlayerStopped(
                f"Could not load {self._source}. Give the Hugging Face name or the folder of a "
                f"chat model. {_summary(error)}"
            ) from None


def _summary(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
