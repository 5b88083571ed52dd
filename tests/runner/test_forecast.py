"""--dry-run learns from stored usage, and the real bill lands inside its range."""

import json
import random

import pytest
from loopback import Answer, Fault

from tellapart.store import Results

INPUT, CACHED, OUTPUT = 1.0, 0.1, 4.0


class Till:
    """Answers as `reply` says, and keeps each model's real bill."""

    def __init__(self, lab):
        self.lab, self.charges = lab, []
        self.output = {"a": 3000, "b": 200, "c": 1000}
        lab.server.respond = self._respond
        self.configure()

    def configure(self, settings=""):
        names = ("a", "b", "c", "new", "host", "judge")
        settings = f"{self.lab.PRICE}\nretries = 0\n{settings}"
        self.lab.user.serve(self.lab.server, *names, settings=settings)

    def reply(self, call):
        return Answer(self.lab.ACT, input_tokens=600, output_tokens=self.output[call.model])

    def _respond(self, call):
        answer = self.reply(call)
        if isinstance(answer, Answer):
            fresh = answer.input_tokens - answer.cached_tokens
            cost = fresh * INPUT + answer.cached_tokens * CACHED + answer.output_tokens * OUTPUT
            self.charges.append((call.model, cost / 1e6))
        return answer

    def estimates(self, *arguments, suite="decisions"):
        self.lab.calls.clear()
        outcome = self.lab.user("run", suite, *arguments, "--dry-run", "--json")
        assert (outcome.status, self.lab.calls) == (0, [])
        return {line["player"]: line for line in outcome.json["estimates"]}

    def estimate(self, player, *arguments):
        return self.estimates("-m", player, *arguments)[player]

    def pay(self, *arguments, suite="decisions"):
        self.charges.clear()
        assert self.lab.user("run", suite, *arguments).status == 0
        return {
            name: sum(cost for model, cost in self.charges if model == name)
            for name, _ in self.charges
        }


@pytest.fixture
def till(lab):
    lab.write_cases(12)
    return Till(lab)


def holds(line, bill):
    return line["cost_usd_low"] <= bill <= line["cost_usd_high"]


def width(line):
    return line["cost_usd_high"] / line["cost_usd_low"]


def basis(line):
    return line["basis"], line["basis_count"]


def test_a_reasoning_model_is_allowed_for_and_then_learned(till, lab):
    guess = till.estimate("a")
    first = till.pay("-m", "a", "--limit", 1)["a"]
    after_one = till.estimate("a")
    second = till.pay("-m", "a", "--limit", 8)["a"]
    learned = till.estimate("a")
    shown = lab.run("-m", "a", "--dry-run").out
    rest = till.pay("-m", "a")["a"]

    whole = first + second + rest
    assert basis(guess) == ("guess", None)
    assert holds(guess, whole) and whole > 7 * guess["cost_usd"]
    assert basis(learned) == ("own", 8)
    assert learned["cost_usd"] == pytest.approx(rest, rel=0.01)
    assert (learned["trials"], learned["calls"], learned["output_tokens"]) == (4, 4, 12_000)
    assert holds(learned, rest) and holds(after_one, second + rest)
    assert width(learned) < width(after_one) < width(guess)
    span = f"${learned['cost_usd_low']:.4f} to ${learned['cost_usd_high']:.4f}"
    assert "its 8 stored trials" in shown and shown.count(span) == 2


def test_a_guess_rises_with_the_effort_and_stops_at_max_tokens(till, lab):
    lines = [till.estimate(name) for name in ("a@none", "a", "a@low", "a@high", "a@max")]
    tops = [line["cost_usd_high"] for line in lines]
    assert tops == sorted(set(tops))
    assert lines[0]["cost_usd"] == lines[1]["cost_usd"] < lines[3]["cost_usd"]
    assert "a guess" in lab.run("-m", "a", "--dry-run").out

    till.configure("max_tokens = 500")
    capped = till.estimate("a@high")
    assert capped["output_tokens"] == 12 * 500
    most = (3 * capped["input_tokens"] * INPUT + 12 * 500 * OUTPUT) / 1e6
    assert capped["cost_usd_high"] == pytest.approx(most, rel=0.001)


def test_a_newcomer_is_priced_from_other_models(till, lab):
    control = lab.user("run", "decisions", "-m", "control:perfect")
    assert (control.status, basis(till.estimate("new"))) == (0, ("guess", None))
    bills = till.pay("-m", "a", "-m", "b", "-m", "c")
    line = till.estimate("new")
    assert basis(line) == ("others", 3)
    assert line["cost_usd"] == pytest.approx(bills["c"])
    assert all(holds(line, bill) for bill in bills.values())
    assert "3 other players" in lab.run("-m", "new", "--dry-run").out

    lab.write_cases(12, context="Another set.")
    assert basis(till.estimate("new")) == ("guess", None)
    assert basis(till.estimate("a")) == ("own", 12)


@pytest.mark.parametrize(("known", "new"), [("a", "b"), ("b", "a")])
def test_a_newcomer_may_reason_much_more_or_less_than_the_others(till, known, new):
    till.pay("-m", known)
    line = till.estimate(new)
    assert basis(line) == ("others", 1)
    assert holds(line, till.pay("-m", new)[new])


def test_stored_tokens_get_todays_price(till, lab):
    till.reply = lambda _: Answer(lab.ACT, input_tokens=1000, cached_tokens=900, output_tokens=50)
    till.pay("-m", "a")
    lab.configure("price = { input = 10.0, cached = 2.0, output = 20.0 }")
    line = till.estimate("a", "--repeats", 2)
    assert line["cached_tokens"] == 12 * 900
    assert line["cost_usd"] == pytest.approx(12 * (100 * 10 + 900 * 2 + 50 * 20) / 1e6)
    assert till.estimate("b")["cached_tokens"] == 0

    lab.configure()
    line = till.estimate("a", "--repeats", 2)
    assert [line[key] for key in ("cost_usd", "cost_usd_low", "cost_usd_high")] == [None] * 3
    assert line["output_tokens"] == 12 * 50
    assert "cost unknown" in lab.run("-m", "a", "--repeats", 2, "--dry-run").out


def test_longer_cases_cost_more(till, lab):
    till.reply = lambda call: Answer(lab.ACT, input_tokens=len(str(call.messages)) // 3)
    lab.write_cases(12, {n: {"context": "A long log. " * 2000} for n in range(8, 12)})
    till.pay("-m", "a", "--limit", 8)
    assert till.estimate("a")["cost_usd"] == pytest.approx(till.pay("-m", "a")["a"], rel=0.1)


def test_a_redo_is_priced_from_the_cases_that_it_plays(till, lab):
    till.reply = lambda call: Answer(lab.ACT, output_tokens=9000 if lab.job(call) == 3 else 100)
    till.pay("-m", "a")
    assert till.estimate("a", "--redo", "c3")["output_tokens"] == 9000


def test_unknown_tokens_and_unmeasured_trials_do_not_count_as_zero(till, lab):
    till.reply = lambda call: (
        Fault(400)
        if lab.job(call) == 5
        else Answer(lab.ACT, output_tokens=3000, usage=call.model == "a" and lab.job(call) < 2)
    )
    lab.run("-m", "b", "--limit", 4)
    assert basis(till.estimate("b")) == ("guess", None)
    lab.run("-m", "a", "--limit", 6)
    line = till.estimate("a")
    assert (basis(line), line["output_tokens"]) == (("own", 2), 7 * 3000)


def test_only_the_players_that_are_needed_are_read(till, lab, monkeypatch):
    names = [f"p{n}" for n in range(12)]
    lab.user.serve(lab.server, "new", *names)
    lab.server.respond = lambda _: lab.ACT
    lab.write_cases(1)
    lab.run(*(word for name in names for word in ("-m", name)))
    read, trials = [], Results.trials

    def spy(self, play_key, player=None):
        read.append(player)
        return trials(self, play_key, player)

    monkeypatch.setattr(Results, "trials", spy)
    done = till.estimate("p0")
    assert (done["cost_usd_high"], done["basis"]) == (0, None)
    till.estimate("p0", "--repeats", 2)
    assert len(set(read)) <= 1
    assert basis(till.estimate("new")) == ("others", 8)
    assert None not in read and len(set(read)) <= 10


class Games:
    """Six puzzles. A solver wins in its number of `turns`, and the host and judge reason."""

    WIN = "Did he have hiccups?"

    def __init__(self, till):
        self.till, self.turns, self.broken_at = till, {"a": 6, "b": 12, "new": 9}, None
        till.reply = self.reply
        puzzle = {"solution": "He had hiccups.", "facts": ["He had hiccups."]}
        puzzles = [{"id": f"p{n}", "story": f"Man {n} asks for water.", **puzzle} for n in range(6)]
        till.lab.user.write("cases/lateral/mine.json", json.dumps(puzzles))

    def reply(self, call):
        is_won = call.messages[-1][1].endswith(self.WIN)
        if call.model in self.turns:
            turn = len(call.messages) // 2
            if turn == self.broken_at:
                return Fault(400)
            text = self.WIN if turn == self.turns[call.model] else f"Was it day {turn}?"
            output = 1500
        elif call.model == "host":
            text, output = "yes" if is_won else "no", 300
        else:
            text, output = json.dumps({"credits": [{"fact": 1, "quote": "have hiccups"}]}), 700
        return Answer(text, input_tokens=len(str(call.messages)) // 4, output_tokens=output)

    @staticmethod
    def _flags(player, judge="judge"):
        return "-m", player, "--host", "host", "--judge", judge

    def estimates(self, player, *more, **roles):
        return self.till.estimates(*self._flags(player, **roles), *more, suite="lateral")

    def pay(self, player, *more, **roles):
        return self.till.pay(*self._flags(player, **roles), *more, suite="lateral")

    def run(self, player, *more):
        return self.till.lab.user("run", "lateral", *self._flags(player), *more)


@pytest.fixture
def games(till):
    return Games(till)


def test_the_host_and_the_judge_are_learned_too(games):
    games.pay("b", "--limit", 3)
    games.pay("a", "--limit", 3)
    lines, bills = games.estimates("a"), games.pay("a")
    for name in ("a", "host", "judge"):
        assert basis(lines[name]) == ("own", 3)
        assert lines[name]["cost_usd"] == pytest.approx(bills[name], rel=0.01)

    lines, bills = games.estimates("new"), games.pay("new")
    assert [basis(line) for line in lines.values()] == [("others", 2), ("own", 9), ("own", 9)]
    assert all(holds(line, bills[name]) for name, line in lines.items())

    lines, bills = games.estimates("a", judge="c"), games.pay("a", judge="c")
    assert [basis(line) for line in lines.values()] == [(None, None), (None, None), ("others", 1)]
    assert holds(lines["c"], bills["c"])


def test_games_under_another_turn_limit_are_scaled_to_this_one(games):
    games.turns["a"] = 1000
    games.pay("a", "--max-turns", 4)
    same = games.estimates("a", "--max-turns", 4, "--repeats", 2)["a"]
    lines, bills = games.estimates("a", "--max-turns", 12), games.pay("a", "--max-turns", 12)
    assert (basis(lines["a"]), lines["a"]["calls"]) == (("own", 6), pytest.approx(6 * 12))
    assert holds(lines["a"], bills["a"]) and holds(lines["host"], bills["host"])
    assert width(lines["a"]) > width(same)


def test_half_played_games_show_the_size_of_a_call_but_not_of_a_game(games):
    games.broken_at = 3
    assert games.run("a", "--limit", 2, "--max-turns", 6).status == 3
    games.broken_at = None
    line = games.estimates("a", "--max-turns", 6)["a"]
    assert (line["basis"], line["output_tokens"]) == ("own", 6 * 6 * 1500)
    assert holds(line, games.pay("a", "--max-turns", 6)["a"])


def test_a_game_that_is_nearly_over_may_cost_nearly_nothing(games):
    games.pay("b", "--limit", 5)
    games.broken_at = 12
    assert games.run("b").status == 3
    games.broken_at = None
    line = games.estimates("b")["b"]
    assert (basis(line), line["calls"]) == (("own", 5), pytest.approx(12))
    assert holds(line, games.pay("b")["b"])


@pytest.mark.parametrize("stored", [2, 10])
def test_the_bill_is_inside_the_range_nine_times_in_ten(till, lab, stored):
    """Each player has its own usual length, and its replies vary around it with a long tail."""
    rng, cases = random.Random(stored), 20
    lengths = {}
    for n in range(30):
        usual, spread = 10 ** rng.uniform(2, 4), rng.uniform(0.2, 1.2)
        lengths[f"p{n}"] = [round(usual * rng.lognormvariate(0, spread)) for _ in range(cases)]
    till.reply = lambda call: Answer(
        lab.ACT, input_tokens=600, output_tokens=lengths[call.model][lab.job(call)]
    )
    lab.user.serve(lab.server, *lengths, settings=lab.PRICE)
    lab.write_cases(cases)
    players = [word for name in lengths for word in ("-m", name)]
    till.pay(*players, "--limit", stored)
    lines, bills = till.estimates(*players), till.pay(*players)
    assert sum(holds(lines[name], bills[name]) for name in lengths) >= 27
    widths = sorted(map(width, lines.values()))
    assert widths[len(widths) // 2] < {2: 25, 10: 6}[stored]
