"""Concurrency, --budget and --dry-run."""

import threading
import time

import pytest
from loopback import Answer, Loopback

A_DOLLAR_A_CALL = "price = { input = 100000, output = 0 }"


def test_players_on_one_provider_share_its_limit(lab):
    lab.write_cases(6)
    three = threading.Barrier(3, timeout=20)

    def respond(call):
        three.wait()
        time.sleep(0.02)
        return lab.ACT

    lab.server.respond = respond
    assert lab.run("-m", "a", "-m", "b", "--concurrency", 3).status == 0
    assert lab.server.peak == 3


def test_each_provider_has_a_limit_of_its_own(lab):
    both = threading.Barrier(2, timeout=20)

    def respond(call):
        both.wait()
        return lab.ACT

    lab.server.respond = respond
    with Loopback(respond) as other:
        lab.configure(more=f'[models.c]\nmodel = "c"\nbase_url = "{other.url}/v1"')
        assert lab.run("-m", "a", "-m", "c", "--concurrency", 1).status == 0
    assert (lab.server.peak, other.peak) == (1, 1)


@pytest.mark.parametrize("in_flight", [1, 4])
def test_a_budget_is_overshot_by_no_more_than_the_calls_in_flight(lab, in_flight):
    lab.configure(A_DOLLAR_A_CALL)
    lab.write_cases(10)
    assert lab.run("-m", "a", "-m", "b", "--budget", 4.5, "--concurrency", in_flight).status == 3
    paid = len(lab.calls)
    assert 5 <= paid < 5 + in_flight
    assert lab.statuses() == {"scored": paid, "unmeasured": 20 - paid}
    assert "budget" in lab.warnings()["incomplete"]
    assert (lab.run("-m", "a", "-m", "b").status, len(lab.calls)) == (0, 20 - paid)


def test_budgeted_runs_cover_every_case_before_repeating_one(lab):
    lab.configure(A_DOLLAR_A_CALL)
    lab.write_cases(6)
    for jobs in ([0, 1, 2], [3, 4, 5]):
        lab.run("-m", "a", "--budget", 2.5, "--concurrency", 1, "--repeats", 3)
        assert [lab.job(call) for call in lab.calls] == jobs


def test_a_budget_refuses_a_player_without_a_price(lab):
    outcome = lab.run("-m", "a", "--budget", 1)
    assert (outcome.status, lab.calls) == (2, [])
    assert "no known price" in outcome.err


def test_a_budget_stops_a_player_that_reports_no_usage(lab):
    lab.configure(lab.PRICE)
    lab.server.respond = lambda call: Answer(lab.ACT, usage=False)
    assert lab.run("-m", "a", "--budget", 1, "--concurrency", 1).status == 3
    assert (len(lab.calls), lab.statuses()["scored"]) == (1, 1)


def test_a_dry_run_stores_nothing_and_counts_what_is_left(lab):
    def estimate():
        [line] = lab.run("-m", "a", "--dry-run", "--json").json["estimates"]
        assert not lab.calls
        return line["calls"], line["cost_usd"]

    assert estimate() == (4, None)
    assert lab.user("report", "--json").json["suites"] == []
    assert b"job #" not in (lab.user.workspace / "results.db").read_bytes()
    lab.configure(lab.PRICE)
    lab.run("-m", "a", "--limit", 3)
    lab.write_cases(4, {0: {"decision": "ASK"}})
    before = lab.stored_bytes()
    assert estimate() == (1, pytest.approx((10 * 1.0 + 5 * 4.0) / 1e6))
    assert lab.stored_bytes() == before
