"""A server of four wire formats that costs almost nothing. It prints its port, and counts calls.

The solver never solves, the host says yes on every fourth turn, and the judge credits nothing.
"""

import asyncio
import json
import random
import re
import sys

WORDS = """man woman door rain letter train doctor night key boat glass money brother hotel fire
clock phone dog winter stairs island music ticket mirror bridge coat dinner lamp road""".split()  # noqa: SIM905
calls = 0


def answer(path, body):
    model = re.search(rb'(?:"model": ?"|/models/)[\w/]*?(solver|host|judge)', path + body)[1]
    if model == b"host":
        turns = body.count(b'"role":"user"') or body.count(b'"role": "user"')
        return "no" if turns % 4 else "yes"
    if model == b"judge":
        return '{"credits": []}'
    return "Did the {} and the {} matter to the {} near the {}?".format(*random.sample(WORDS, 4))


def chat_completion(text, tokens):
    message = {"role": "assistant", "content": text}
    return {
        "id": "1",
        "object": "chat.completion",
        "provider": "Loopback",  # OpenRouter's addition.
        "created": 1,
        "model": "instant",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": tokens, "completion_tokens": 12, "total_tokens": tokens + 12},
    }


def openai_response(text, tokens):
    message = {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed"}
    part = {"type": "output_text", "text": text, "annotations": []}
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": "instant",
        "status": "completed",
        "output": [message | {"content": [part]}],
        "usage": {"input_tokens": tokens, "output_tokens": 12, "total_tokens": tokens + 12},
    }


def anthropic_events(text, tokens):
    """Anthropic's SDK streams whenever the reply may be long."""
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "instant"}
    usage = {"input_tokens": tokens, "output_tokens": 12}
    events = {
        "message_start": {"message": message | {"content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": {"type": "text", "text": ""}},
        "content_block_delta": {"index": 0, "delta": {"type": "text_delta", "text": text}},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "end_turn"}, "usage": usage},
        "message_stop": {},
    }
    return "".join(
        f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n"
        for kind, fields in events.items()
    )


def google_content(text, tokens):
    content = {"role": "model", "parts": [{"text": text}]}
    return {
        "responseId": "1",
        "modelVersion": "instant",
        "candidates": [{"content": content, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": tokens, "candidatesTokenCount": 12},
    }


FORMATS = {
    b"/chat/completions": chat_completion,
    b"/responses": openai_response,
    b"/messages": anthropic_events,
    b":generatecontent": google_content,
}


async def serve(reader, writer, latency):
    global calls
    try:
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if head.startswith(b"get"):
                reply = calls
            else:
                length = int(head.partition(b"content-length:")[2].split()[0])
                path, body = head.split()[1], await reader.readexactly(length)
                render = next(each for part, each in FORMATS.items() if part in path)
                reply = render(answer(path, body), len(body) // 4)
                calls += 1
                await asyncio.sleep(latency)
            is_stream = isinstance(reply, str)
            text = reply if is_stream else json.dumps(reply)
            kind = "text/event-stream" if is_stream else "application/json"
            headers = f"Content-Type: {kind}\r\nContent-Length: {len(text)}"
            writer.write(f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{text}".encode())
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def main(latency):
    server = await asyncio.start_server(lambda *pair: serve(*pair, latency), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    random.seed(0)
    asyncio.run(main(float(sys.argv[1])))
