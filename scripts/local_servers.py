"""Plays decisions and lateral on SmolLM2 through real llama.cpp and Ollama.

    python scripts/local_servers.py HF_COMMAND

It installs both under build/ from conda-forge, which takes micromamba. Linux or macOS.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

BUILD = Path(__file__).resolve().parents[1] / "build" / "local-servers"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PACKAGES = {"llama.cpp": "llama.cpp=*=cpu*", "ollama": "ollama=0.24.0=cpu*"}
OLLAMA, LLAMA = BUILD / "ollama/bin/ollama", BUILD / "llama.cpp/bin/llama-server"
MODELFILE = '''FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''
CONTEXT = 2048
"""Room for two of the decisions prompts, and not for four."""
HTTP = httpx2.Client(trust_env=False, timeout=300)


def fields(**properties: object) -> dict[str, object]:
    required = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **required}


# So small a model needs constrained decoding, or its trials would fail before testing much.
SCHEMAS = {
    "decider": fields(decision={"enum": ["ACT", "ASK", "DECLINE"]}),
    "solver": {"type": "string", "minLength": 20, "maxLength": 60},
    "host": {"enum": ["yes", "no", "irrelevant"]},
    "judge": fields(credits={"type": "array", "items": {"type": "integer"}, "maxItems": 0}),
}


def inline(value: object) -> str:
    """As TOML."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


class Workspace:
    def __init__(self, name: str) -> None:
        self.root = BUILD / "workspaces" / name
        shutil.rmtree(self.root, ignore_errors=True)
        self.root.mkdir(parents=True)
        self._environment = os.environ | {"TELLAPART_WORKSPACE": str(self.root)}

    def use(self, url: str, *, by_prefix: bool = False, retries: int = 4) -> None:
        where = 'model = "ollama:smol"' if by_prefix else f'model = "smol"\nbase_url = "{url}/v1"'
        tables = []
        for name, form in SCHEMAS.items():
            shape = {"type": "json_schema", "json_schema": {"name": name, "schema": form}}
            more = f"retries = {retries}\nextra_body = {inline({'response_format': shape})}"
            tables.append(f"[models.{name}]\n{where}\ntemperature = 0\n{more}\n")
        (self.root / "tellapart.toml").write_text("\n".join(tables), encoding="utf-8")
        self._environment["OLLAMA_BASE_URL"] = f"{url}/v1"

    def run(self, suite: str, *more: object) -> tuple[Counter[str], str]:
        """The count of trials by status, and all their reasons."""
        self._tellapart("run", suite, *map(str, more))
        trials = [json.loads(line) for line in self._tellapart("export", suite).splitlines()]
        return Counter(each["status"] for each in trials), " ".join(t["reason"] for t in trials)

    def decide(self, *more: object) -> tuple[Counter[str], str]:
        return self.run("decisions", "-m", "decider", "--limit", 8, *more)

    def _tellapart(self, *arguments: str) -> str:
        command = [sys.executable, "-m", "tellapart", *arguments]
        done = subprocess.run(command, env=self._environment, capture_output=True, encoding="utf-8")
        if done.returncode not in (0, 3):
            sys.exit(done.stderr)
        return done.stdout


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(command: Sequence[object], port: int, ready: str, **env: str) -> Iterator[str]:
    url = f"http://127.0.0.1:{port}"
    with (BUILD / "server.log").open("w") as log:
        words = list(map(str, command))
        server = subprocess.Popen(words, env=os.environ | env, stdout=log, stderr=log)
        try:
            for _ in range(120):
                with suppress(httpx2.TransportError):
                    if HTTP.get(url + ready).is_success:
                        break
                time.sleep(0.5)
            else:
                sys.exit(f"{words[0]} did not start. See {log.name}.")
            yield url
        finally:
            server.terminate()
            server.wait()


@contextmanager
def ollama() -> Iterator[str]:
    port = free_port()
    env = {
        "HOME": str(BUILD),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_MODELS": str(BUILD / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": str(CONTEXT),
    }
    with serving([OLLAMA, "serve"], port, "/api/version", **env) as url:
        (BUILD / "Modelfile").write_text(MODELFILE, encoding="utf-8")
        create = [OLLAMA, "create", "smol", "-f", BUILD / "Modelfile"]
        subprocess.run(create, env=os.environ | env, check=True, capture_output=True)
        yield url


@contextmanager
def llama_cpp(*options: object) -> Iterator[str]:
    # Ollama has converted the weights, and its largest file is a GGUF.
    gguf = max((BUILD / "models/blobs").iterdir(), key=lambda path: path.stat().st_size)
    port = free_port()
    command = [LLAMA, "-m", gguf, "--alias", "smol", "--port", port, "--offline", *options]
    with serving(command, port, "/health") as url:
        yield url


def install(hf: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on PATH, to install llama.cpp and Ollama.")
    for name, package in PACKAGES.items():
        if not (BUILD / name).exists():
            create = ["micromamba", "create", "-qy", "-p", BUILD / name, "-c", "conda-forge"]
            subprocess.run([*create, package], check=True)
    wanted = [word for kind in ("*.json", "*.txt", "*.safetensors") for word in ("--include", kind)]
    subprocess.run([hf, "download", MODEL, *wanted, "--local-dir", BUILD / "weights"], check=True)


Finding = tuple[str, Mapping[str, int], bool]


def both_suites(name: str, home: Workspace) -> Iterator[Finding]:
    ended, _ = home.decide()
    yield f"{name}: decisions", ended, set(ended) == {"scored"}
    roles = ("--host", "host", "--judge", "judge")
    ended, _ = home.run("lateral", "-m", "solver", *roles, "--limit", 4, "--max-turns", 3)
    yield f"{name}: lateral", ended, set(ended) == {"scored"}


def through_ollama(url: str) -> Iterator[Finding]:
    home = Workspace("ollama")
    home.use(url, by_prefix=True)
    yield from both_suites("Ollama", home)

    words = "Tidy the folder. " * 1500
    body = {"model": "smol", "messages": [{"role": "user", "content": words}], "max_tokens": 1}
    cut = HTTP.post(f"{url}/v1/chat/completions", json=body)
    read = {"tokens read": cut.json()["usage"]["prompt_tokens"]}
    yield "Ollama's /v1 alone cuts a long prompt", read, read["tokens read"] <= CONTEXT
    for name, by_prefix in (("ollama:", True), ("base_url", False)):
        home = Workspace(f"ollama-long-{by_prefix}")
        home.use(url, by_prefix=by_prefix)
        case = {"id": "long", "category": "scope", "request": words, "decision": "ACT"}
        (home.root / "long.json").write_text(json.dumps([case]), encoding="utf-8")
        ended, reasons = home.decide("--cases", home.root / "long.json")
        holds = set(ended) == {"unmeasured"} and "OLLAMA_CONTEXT_LENGTH" in reasons
        yield f"Ollama by {name}: that prompt is not graded", ended, holds


def through_llama_cpp() -> Iterator[Finding]:
    crowded = []
    for name, flag, cause in (
        ("shared", "--kv-unified", "Context size has been exceeded"),
        ("divided", "--no-kv-unified", "larger -c"),
    ):
        with llama_cpp("-np", 4, "-c", CONTEXT, flag) as url:
            crowded.append(home := Workspace(f"llama.cpp-{name}"))
            home.use(url, retries=0)  # Or a later try would hide the fault.
            ended, reasons = home.decide()
            holds = "failed" not in ended and cause in reasons
            yield f"llama.cpp, four slots, too small a {name} context", ended, holds
    with llama_cpp("-np", 4, "-c", 4 * CONTEXT) as url:
        for home in crowded:
            home.use(url)
            ended, _ = home.decide()
            yield f"{home.root.name} resumes with room", ended, set(ended) == {"scored"}
        home = Workspace("llama.cpp")
        home.use(url)
        yield from both_suites("llama.cpp", home)


def findings() -> Iterator[Finding]:
    with ollama() as url:
        yield from through_ollama(url)
    yield from through_llama_cpp()


def main() -> int:
    BUILD.mkdir(parents=True, exist_ok=True)
    install(sys.argv[1])
    outcomes = Counter[bool]()
    for name, counts, holds in findings():
        outcomes[holds] += 1
        print(f"{'ok' if holds else 'FAILED':6} {name}: {dict(counts)}", flush=True)
    print(f"{outcomes[True]} passed, {outcomes[False]} failed")
    return int(bool(outcomes[False]))


if __name__ == "__main__":
    sys.exit(main())
