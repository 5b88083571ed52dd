"""A paid answer is kept, however a server of the user's own bends the rest of its reply."""

import pytest
from loopback import Fault

from tellapart.core.errors import PlayerStopped
from tellapart.core.messages import Usage

COUNTS = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


@pytest.fixture
def reply_to(ask, server):
    def reply_to(content="yes", **usage):
        choice = {"message": {"content": content}, "finish_reason": "stop"}
        server.outcome = Fault(200, {"choices": [choice], "usage": COUNTS | usage})
        return ask(base_url=server.url)

    return reply_to


@pytest.mark.parametrize(
    "odd",
    [
        {"prompt_cache_hit_tokens": None},
        {"prompt_cache_hit_tokens": "3"},
        {"prompt_tokens_details": None, "completion_tokens_details": None},
        {"prompt_tokens_details": [1]},
        {"prompt_tokens_details": {"cached_tokens": -1}},
    ],
)
def test_an_odd_detail_is_passed_over(reply_to, odd):
    assert reply_to(**odd).usage == Usage(10, 0, 5)


@pytest.mark.parametrize("count", [None, "10", -1])
def test_odd_counts_are_unknown(reply_to, count):
    reply = reply_to(**dict.fromkeys(COUNTS, count))
    assert (reply.text, reply.usage) == ("yes", Usage())


def test_only_the_text_of_a_list_is_the_answer(reply_to):
    parts = [{"type": "thinking", "text": "hm"}, {"type": "text", "text": None}, "y"]
    assert reply_to([*parts, {"type": "text", "text": "es"}]).text == "yes"


def test_lm_studios_200_for_a_wrong_path_stops_the_player_with_the_remedy(ask, server):
    said = "Unexpected endpoint or method. (POST /chat/completions). Returning 200 anyway"
    server.outcome = Fault(200, {"error": said})
    with pytest.raises(PlayerStopped, match="often ends in /v1"):
        ask(base_url=server.url)
