"""Cost is worked out from stored tokens, at the price that the user gives today."""

import json
import sqlite3
from contextlib import closing

import pytest
from casebook import answer, case, write_cases
from loopback import Answer, Fault, Loopback

from tellapart.analysis.costs import repriced
from tellapart.core.messages import Usage
from tellapart.core.players import PlayerInfo, Price
from tellapart.core.trials import Spend

TOKENS = {"input_tokens": 1000, "cached_tokens": 400, "output_tokens": 100}


def stating(cost):
    choice = {"message": {"content": answer("ACT")}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 7, "completion_tokens": 7, "cost": cost}
    return Fault(200, json.dumps({"choices": [choice], "usage": usage}))


@pytest.fixture
def priced(user):
    with Loopback(lambda call: Answer(answer("ACT"), **TOKENS)) as server:

        def priced(price, *run):
            """The cost in the report, which the export and the page's summary must match."""
            user.serve(server, "a", settings=f"price = {{ {price} }}" if price else "")
            if run:
                user("run", "decisions", "-m", "a", *run)
            cost = user.players()["a"]["usage"]["cost_usd"]
            each = [trial["usage"]["cost_usd"] for trial in user.trials()]
            assert (None if None in each else pytest.approx(sum(each))) == cost
            assert user.players("--html", "r.html")["a"]["usage"]["cost_usd"] == cost
            return cost

        priced.server = server
        write_cases(user, case("one"), case("two"))
        yield priced


def test_a_price_that_is_added_corrected_or_removed_applies_to_every_call(priced):
    assert priced("", "--limit", 1) is None
    assert priced("input = 1, output = 10") == 0.002
    assert priced("input = 2, cached = 1, output = 10", "--limit", 2) == 2 * 0.0026
    assert priced("input = 0, output = 0") == 0
    assert priced("") is None


def test_a_retired_player_keeps_its_last_price(user, priced):
    priced("input = 1, output = 10", "--limit", 1)
    priced("input = 2, output = 10")
    user.write("tellapart.toml", "")
    assert user.players()["a"]["usage"]["cost_usd"] == 0.003


def test_a_stated_charge_stays_beside_calls_that_are_repriced(priced):
    priced("input = 1, output = 10", "--limit", 1)
    priced.server.respond = lambda call: stating(0.5)
    assert priced("input = 1, output = 10", "--limit", 2) == 0.502
    assert priced("input = 2, output = 10") == 0.503


@pytest.mark.parametrize(("stored", "expected"), [(7, 7), (None, 1)])
def test_format_1_keeps_what_openrouter_charged(stored, expected):
    spend = Spend(1, Usage(1_000_000, 0, 0, cost_usd=stored))
    info = PlayerInfo("a", "a", None, "api", "", {"api": "openrouter"})
    assert repriced(spend, info, Price(1, 1, 1, "tellapart.toml")).usage.cost_usd == expected


def test_format_1_keeps_its_charge_for_cache_writes_until_the_price_changes(user, priced):
    priced.server.respond = lambda call: Answer(answer("ACT"), cache_write_tokens=101, **TOKENS)
    paid = priced("input = 1, output = 10", "--limit", 2)
    with closing(sqlite3.connect(user.workspace / "results.db")) as database, database:
        database.execute(
            """UPDATE trials SET result = json_remove(
                result, '$.spend.player.priced_by', '$.spend.player.cache_write_tokens')"""
        )
    assert priced("input = 1, output = 10") == paid > 0.004
    assert priced("input = 2, output = 10") == 0.006


def test_a_budget_holds_when_a_provider_charges_despite_a_price_of_zero(user, priced):
    priced.server.respond = lambda call: stating(0.5)
    user.serve(priced.server, "a", settings="price = { input = 0, output = 0 }")
    assert user("run", "decisions", "-m", "a", "--budget", 0.1, "--concurrency", 1).status == 3
    assert len(priced.server.calls) == 1
