"""The same games under Inspect AI, with its default log. Arguments: a URL, games and turns."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, get_model
from inspect_ai.solver import solver

url, games, turns = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
prompts = json.loads(Path("prompts.json").read_text(encoding="utf-8"))


def model(name):
    return get_model(f"openai-api/loopback/{name}", base_url=url, api_key="none")


async def say(name, messages, text):
    messages.append(ChatMessageUser(content=text))
    output = await model(name).generate(messages)
    messages.append(output.message)
    return output.completion


@solver
def game():
    async def solve(state, generate):
        talks = {name: [ChatMessageSystem(content=prompts[name])] for name in ("host", "judge")}
        state.messages = [ChatMessageSystem(content=prompts["solver"])]
        verdict = state.input_text
        for _ in range(turns):
            question = prompts["question_prefix"] + await say("solver", state.messages, verdict)
            verdict = await say("host", talks["host"], question)
            if verdict == "yes":
                await say("judge", talks["judge"], question)
        return state

    return solve


task = Task([Sample(f"Story {n}.") for n in range(games)], solver=game())
[log] = eval(task, model=model("solver"), display="none", max_connections=32)
sys.exit(log.status != "success")
