"""An abridged conversation must be sent as the very bytes that pydantic-ai makes of the whole."""

import asyncio
import gc
import random

import httpx2
import pytest
from loopback import Answer, Fault, Use, _chat_completion, _generated_content

from tellapart.core.errors import TransientError
from tellapart.core.messages import Message, Request, Tool
from tellapart.models import ModelSettings, open_model
from tellapart.models.api import pydantic_ai_connection, sent_turns

GEMINI = "google:gemini-3.8-flash"
MODELS = [
    "openai:gpt-6.1-sol",
    "openai-chat:gpt-5",
    "anthropic:claude-sonnet-5-5",
    GEMINI,
    "openrouter:anthropic/claude-sonnet-4.5",
    "openrouter:google/gemini-2.5-flash",
]
each_model = pytest.mark.parametrize("model", MODELS)
TOOLS = [Tool("shell", "Run.", {"input": {"type": "string"}})]
OPENING = [Message("system", "Play."), Message("user", "Begin.")]
TEXTS = ["yes", "yes", "はい 🙂", '"messages":[{"role":"user"}],\n\\', "<|im_start|>", "a,]"]


@pytest.fixture
def wire(monkeypatch):
    """Each request as it leaves."""
    requests, send = [], httpx2.AsyncClient.send

    async def record(client, request, **options):
        requests.append((request.url, dict(request.headers), request.content))
        return await send(client, request, **options)

    monkeypatch.setattr(httpx2.AsyncClient, "send", record)
    return requests


@pytest.fixture
def converted(monkeypatch):
    """How many messages each conversion was given."""
    counts, to_history = [], pydantic_ai_connection.to_history

    def count(messages):
        counts.append(len(messages))
        return to_history(messages)

    monkeypatch.setattr(pydantic_ai_connection, "to_history", count)
    return counts


def play(model, game):
    async def run():
        player = open_model("mine", {"mine": ModelSettings(model=model)})
        try:
            return await game(player)
        finally:
            await player.close()

    return asyncio.run(run())


@pytest.fixture
def compare(hosted, wire, monkeypatch):
    """Plays the game, and then sends its requests through plain pydantic-ai."""

    def compare(model, game):
        asked = []

        async def first(player):
            async def ask(outcome, messages, cache=True, tools=TOOLS):
                asked.append((outcome, Request(list(messages), cache, tools)))
                return await answer(player, *asked[-1])

            await game(ask)

        async def answer(player, outcome, request):
            outcomes = iter(outcome if isinstance(outcome, list) else [outcome])
            hosted.respond = lambda call: next(outcomes)
            try:
                return await player.complete(request)
            except TransientError:
                return None

        async def again(player):
            for each in asked:
                await answer(player, *each)

        play(model, first)
        abridged = wire.copy()
        wire.clear()
        monkeypatch.setattr(pydantic_ai_connection, "_ABRIDGED", ())
        play(model, again)
        assert len(abridged) == len(wire) >= len(asked)
        for ours, plain in zip(abridged, wire, strict=True):
            assert ours == plain

    return compare


def some_answer(model, rng, turn):
    # So many calls at once make OpenRouter's Claude keep the previous cache mark too.
    count = rng.choice([0, 0, 1, 1, 1, 2, 25, 25])
    uses = [Use("shell", {"input": rng.choice(TEXTS)}, f"call_{turn}_{n}") for n in range(count)]
    thinks = rng.random() < 0.3
    text = rng.choice([*TEXTS, *[None] * 6] if uses else TEXTS)
    answer = Answer(text, uses=uses, signature="c2lnbmVk" if thinks else None)
    if not (thinks and model.startswith(("openai-chat", "openrouter"))):
        return answer
    body = _chat_completion(answer, "m")
    details = [{"type": "reasoning.text", "text": "Hm.", "signature": "c2lnbmVk"}]
    body["choices"][0]["message"] |= {"reasoning": "Hm.", "reasoning_details": details}
    return Fault(200, body)


def follow(reply, rng):
    results = [Message("tool", rng.choice(TEXTS), answers=call) for call in reply.calls]
    return [reply.as_message(), *(results or [Message("user", rng.choice(TEXTS))])]


@pytest.mark.parametrize("seed", range(2))
@each_model
def test_a_long_conversation_with_tools_is_sent_unchanged(compare, converted, model, seed):
    async def game(ask):
        rng, messages = random.Random(seed), OPENING.copy()
        for turn in range(30):
            messages += follow(await ask(some_answer(model, rng, turn), messages), rng)

    compare(model, game)
    assert sum(converted[:-30]) < sum(converted[-30:])


@pytest.mark.parametrize("seed", range(2))
@each_model
def test_a_conversation_that_does_more_than_grow_is_sent_unchanged(compare, model, seed):
    async def game(ask):
        rng, talks = random.Random(seed), [OPENING.copy(), OPENING.copy()]
        for turn in range(50):
            messages, options = rng.choice(talks), {}
            match rng.randrange(24):
                case 0:
                    options = {"cache": False}
                case 1:
                    options = {"tools": ()}
                case 2:
                    await ask(Fault(500), messages)
                case 3:
                    await ask("Again?", messages)
                    messages.append(Message("user", "And this."))
                case 4 if turn > 30:
                    messages.append(Message("system", "A new rule."))
                case 5:
                    messages[1] = Message("user", f"Begin anew, {turn}.")
                case 6:
                    messages += [Message("assistant", ""), Message("user", "")]
                case 7:
                    talks[0] = messages.copy()
            reply = await ask(some_answer(model, rng, turn), messages, **options)
            messages += follow(reply, rng)

    compare(model, game)


@each_model
def test_later_system_prompts_are_all_sent(compare, model):
    async def game(ask):
        messages = OPENING.copy()
        for turn in range(12):
            messages += [(await ask("yes", messages)).as_message(), Message("user", "Go on.")]
            messages += [Message("system", "Be brief.")] * (turn % 2)

    compare(model, game)


def test_googles_request_for_the_rest_of_a_reply_is_whole_too(compare, wire):
    part = _generated_content(Answer("y", "CONTINUATION"), "m")
    part["candidates"][0]["continuationToken"] = "bW9yZQ=="

    async def game(ask):
        messages = OPENING.copy()
        for _ in range(8):
            reply = await ask([Fault(200, part), "es"], messages)
            messages += [reply.as_message(), Message("user", "Go on.")]

    compare(GEMINI, game)
    assert len(wire) == 16


@pytest.mark.parametrize("from_call", [0, 4])
def test_a_body_that_cannot_be_cut_into_turns_is_sent_whole(compare, monkeypatch, from_call):
    async def game(ask):
        messages = OPENING.copy()
        for call in range(8):
            if call == from_call + 2:
                monkeypatch.setattr(sent_turns, "_LISTS", ())
            messages += [(await ask("yes", messages)).as_message(), Message("user", "Go on.")]

    compare(MODELS[0], game)


async def chat(player, story, turns):
    messages = [Message("system", "Play."), Message("user", story)]
    for _ in range(turns):
        reply = await player.complete(Request(messages, cache=True))
        messages = [*messages, reply.as_message(), Message("user", "no")]


@each_model
def test_the_work_of_a_call_does_not_grow_with_the_conversation(hosted, converted, model):
    play(model, lambda player: chat(player, "A story.", 20))
    assert len(converted) == 20 and max(converted) <= 10


def test_a_run_converts_only_the_newest_turns(user, hosted, converted):
    hosted.respond = lambda call: "no" if call.model == "host" else f"Was it {len(hosted.calls)}?"
    roles = ("-mopenai:solver", "--host=openai:host", "--judge=openai:host")
    user("run", "lateral", *roles, "--limit", 2, "--max-turns", 12)
    assert max(converted) <= 8 < 20 < max(len(call.messages) for call in hosted.calls)


def test_finished_conversations_are_not_kept(hosted):
    def kept():
        gc.collect()
        return sum(type(each) is sent_turns._Sent for each in gc.get_objects())

    async def worker(player):
        for story in range(10):
            await chat(player, str(story), 4)
        assert 0 < kept() <= 4

    async def game(player):
        await asyncio.create_task(worker(player))
        await asyncio.sleep(0)
        assert kept() == 0

    play(MODELS[0], game)
