"""Text generation with transformers. Importing this takes several seconds."""

import threading
import time
from pathlib import Path

import torch
import transformers

from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Finish, Reply, Request, Usage

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Generator:
    def __init__(self, source: str) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(
            source, trust_remote_code=False
        )
        if not self._tokenizer.chat_template:
            raise ValueError("It has no chat template.")
        device = torch.accelerator.current_accelerator(check_available=True)
        # Most CPUs are far slower in the 16-bit types that weights are published in.
        self._model = transformers.AutoModelForCausalLM.from_pretrained(
            source, trust_remote_code=False, dtype="auto" if device else torch.float32
        ).to(device or "cpu")
        config = self._model.config
        self._window = getattr(config.get_text_config(), "max_position_embeddings", None)
        # The hub's cache keeps each revision in a folder named after its commit.
        folder = Path(transformers.utils.cached_file(source, "config.json")).parent.name
        self._version = folder if Path(source).is_dir() else f"{source}@{folder[:12]}"
        self._cancelled = threading.Event()
        # Checked before each layer, since reading a long prompt is one step of many seconds.
        for module in self._model.modules():
            if isinstance(module, transformers.GradientCheckpointingLayer) or module is self._model:
                module.register_forward_pre_hook(self._stop_if_cancelled)

    def reply(
        self, request: Request, max_tokens: int, temperature: float, cancelled: threading.Event
    ) -> Reply:
        started = time.perf_counter()
        self._cancelled = cancelled
        prompt = self._tokenizer.apply_chat_template(
            [{"role": message.role, "content": message.text} for message in request.messages],
            add_generation_prompt=True,
            return_dict=True,
            return_tensors="pt",
        ).to(self._model.device)
        prompt_tokens = prompt["input_ids"].shape[1]
        room = min(max_tokens, self._window - prompt_tokens) if self._window else max_tokens
        finish: Finish = "context"
        tokens = []
        if room > 0:
            sampling = {"temperature": temperature} if temperature else {}
            output = self._model.generate(
                **prompt, max_new_tokens=room, do_sample=bool(temperature), **sampling
            )
            tokens = output[0, prompt_tokens:].tolist()
            finish = "stop" if len(tokens) < room or self._is_end(tokens[-1]) else "length"
        text = self._tokenizer.decode(tokens, skip_special_tokens=True)
        usage = Usage(prompt_tokens, 0, len(tokens), cost_usd=0.0)
        return Reply(text, finish, usage, self._version, time.perf_counter() - started)

    def _is_end(self, token: int) -> bool:
        ends = self._model.generation_config.eos_token_id
        return token in (ends if isinstance(ends, list) else [ends])

    def _stop_if_cancelled(self, *_: object) -> None:
        if self._cancelled.is_set():
            raise Unmeasured("Interrupted.")
