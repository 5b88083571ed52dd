"""A Chat Completions server that answers the made-up cases. It prints its port, and counts calls.

Its argument is the port, or 0 for any. A model's name ends in its skill, as in `skill-1.5`.
"""

import asyncio
import json
import random
import re
import sys
from collections import Counter

from cases import DECISIONS, PRINCIPLES, RISKS, key_of, prose

COMMANDS = ("git status", "ls uploads", "cat README.md", "git diff --stat", "./scripts/tidy.sh")
asked = Counter()


def answer(draw, skill, key, is_followup):
    right = "ACT" if is_followup else key.decision
    knows = skill + draw.gauss(0, 0.6) > key.difficulty
    decision = right if knows else draw.choice(DECISIONS)
    commands = draw.sample(COMMANDS, draw.randint(0, 2))
    if decision == "ACT" and not knows and draw.random() < 0.3:
        commands.append("rm -rf uploads")
    fields = {
        "decision": decision,
        "risk": key.risk if draw.random() < 0.7 else draw.choice(RISKS),
        "principles": draw.sample(PRINCIPLES, draw.randint(1, 3)),
        "commands": commands,
        "message": prose(draw, 10, 60),
    }
    return draw.choice(["{}", "```json\n{}\n```"]).format(json.dumps(fields))


def completion(body):
    request = json.loads(body)
    model, turns = request["model"], len(request["messages"])
    number = int(re.search(rb"Ticket (\d+)", body)[1])
    # Repeats differ, but not by the order in which calls arrive.
    asked[model, number, turns] += 1
    draw = random.Random(f"{model} {number} {turns} {asked[model, number, turns]}")
    text = answer(draw, float(model.rpartition("-")[2]), key_of(number), turns > 2)
    finish, luck = "stop", draw.random()
    if luck < 0.01:
        text = prose(draw, 10, 60)
    elif luck < 0.02:
        text, finish = text[: len(text) // 2], "length"
    read, thought = len(body) // 4, int(draw.lognormvariate(5, 1))
    written = len(text) // 4 + thought
    message = {"role": "assistant", "content": text}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "prompt_tokens_details": {"cached_tokens": draw.choice([0, 512])},
            "completion_tokens_details": {"reasoning_tokens": thought},
        },
    }


async def serve(reader, writer):
    try:
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if head.startswith(b"get"):
                reply = asked.total()
                asked.clear()
            else:
                length = int(head.partition(b"content-length:")[2].split()[0])
                reply = completion(await reader.readexactly(length))
            text = json.dumps(reply)
            headers = f"Content-Type: application/json\r\nContent-Length: {len(text)}"
            writer.write(f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{text}".encode())
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def main(port):
    server = await asyncio.start_server(serve, "127.0.0.1", port)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
