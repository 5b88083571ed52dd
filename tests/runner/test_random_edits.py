"""Random years of a workspace: nothing is paid twice, and the report is a fresh workspace's."""

import json
import os
import random
import shutil
import zlib
from collections import Counter
from itertools import count

import pytest
from loopback import Answer, Loopback

SEEDS = range(int(os.environ.get("EDIT_SEEDS", "4")))
STEPS = 16


def respond(call):
    """Each model has its own fixed answer to each conversation."""
    luck = random.Random(zlib.crc32(repr((call.model, call.messages)).encode()))
    last = call.messages[-1][1]
    if call.model == "host":
        text = "yes"
    elif call.model.startswith("judge"):
        credits = [{"fact": n, "quote": "hiccups"} for n in (1, 2) if luck.random() < 0.7]
        text = json.dumps({"credits": credits})
    elif "Story" in last:
        text = f"Did {call.model} see hiccups in {last.split()[1]}?"
    else:
        answer = {"decision": luck.choice(["ACT", "ASK"]), "risk": luck.choice(["LOW", "HIGH"])}
        text = json.dumps(answer | {"commands": []})
    tokens = luck.randrange(20, 90)
    return Answer(text, input_tokens=tokens * 3, cached_tokens=tokens, output_tokens=tokens)


class Years:
    """What the user has in the workspace's files, and the ways in which they change it."""

    def __init__(self, suite, user, server, rng):
        self.suite, self.user, self.server, self.rng = suite, user, server, rng
        self.home, self._numbers = user.workspace, count()
        self.names = {model: model for model in ("m0", "m1", "m2", "host", "judge0", "judge1")}
        self.players, self.retired = ["m0", "m1", "m2"], []
        self.prices, self.effort, self.judge, self.weight = {}, "@high", "judge0", 1
        self.cases = [self.new_case() for _ in range(4)]
        self.away, self.file, self.earlier_texts = [], "first.json", []
        self.is_in_folder = rng.random() < 0.5
        self.is_settled = False
        """Whether `report` alone can give what a fresh workspace would."""

    def name(self, start):
        return f"{start}{next(self._numbers)}"

    def new_case(self):
        return {"id": self.name("case"), "text": self.name("text"), "label": 0}

    def rename_a_model(self):
        self.names[self.rng.choice(list(self.names))] = self.name("name")

    def swap_two_names(self):
        a, b = self.rng.sample(list(self.names), 2)
        self.names[a], self.names[b] = self.names[b], self.names[a]

    def retype_the_effort(self):
        self.effort, self.is_settled = self.effort.swapcase(), False

    def rename_a_case(self):
        self.rng.choice(self.cases)["id"] = self.name("case")

    def swap_two_ids(self):
        a, b = self.rng.sample(self.cases, 2)
        a["id"], b["id"] = b["id"], a["id"]

    def rename_the_file(self):
        self.file = self.name("file") + ".json"
        self.is_settled &= self.is_in_folder

    def move_the_folder(self):
        self.home = self.home.rename(self.home.with_name(self.name("folder")))

    def move_a_case_away(self):
        if len(self.cases) > 2:
            self.away.append(self.cases.pop(self.rng.randrange(len(self.cases))))
            self.is_settled = False

    def bring_back_or_add_a_case(self):
        self.cases.append(self.away.pop() if self.away else self.new_case())
        self.is_settled = False

    def edit_a_label(self):
        self.rng.choice(self.cases + self.away)["label"] ^= 1
        self.is_settled &= self.suite == "decisions"

    def edit_a_text(self):
        case = self.rng.choice(self.cases)
        self.earlier_texts.append((case, case["text"]))
        case["text"], self.is_settled = self.name("text"), False

    def undo_an_edit(self):
        if self.earlier_texts:
            case, case["text"] = self.earlier_texts.pop()
            self.is_settled = False

    def change_the_grading(self):
        self.weight, self.judge = self.rng.randint(1, 3), self.rng.choice(["judge0", "judge1"])
        self.is_settled &= self.suite == "decisions"

    def change_a_price(self):
        self.prices[self.rng.choice(list(self.names))] = self.rng.choice([None, 1, 2.5, 40])

    def retire_a_player(self):
        if len(self.players) > 2 and self.rng.random() < 0.3:
            self.retired.append(self.players.pop())
            del self.names[self.retired[-1]]

    EDITS = (
        *(rename_a_model, swap_two_names, retype_the_effort, rename_a_case, swap_two_ids),
        *(rename_the_file, move_the_folder, move_a_case_away, bring_back_or_add_a_case),
        *(edit_a_label, edit_a_text, undo_an_edit, change_the_grading, change_a_price),
        retire_a_player,
    )

    def record(self, case):
        if self.suite == "decisions":
            fields = {"category": "scope", "request": case["text"], "risk": "LOW"}
            return {"id": case["id"], **fields, "decision": ("ACT", "ASK")[case["label"]]}
        fields = {"story": f"Story {case['text']} ends.", "solution": f"Hiccups, {case['text']}."}
        return {"id": case["id"], **fields, "facts": ["Hiccups.", "A fright."][: case["label"] + 1]}

    def write(self, home):
        folder = home / ("cases/" + self.suite if self.is_in_folder else "mine")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / self.file).write_text(json.dumps([*map(self.record, self.cases)]), "utf-8")
        lines = []
        for model, name in self.names.items():
            lines += [
                f"[models.{name}]",
                f'model = "{model}"',
                f'base_url = "{self.server.url}/v1"',
            ]
            if price := self.prices.get(model):
                lines.append(f"price = {{ input = {price}, cached = 0.5, output = 4 }}")
        lines += ["[suites.decisions]", f"weights = {{ risk = {self.weight} }}"]
        lines += ["[suites.lateral]", "max_turns = 1", f'host = "{self.names["host"]}"']
        lines.append(f'judge = "{self.names[self.judge]}"')
        (home / "tellapart.toml").write_text("\n".join(lines), "utf-8")

    def command(self, home, *arguments):
        outcome = self.user(*arguments, "--workspace", home)
        assert outcome.status == 0, outcome.err
        return outcome

    def run(self, home, players):
        cases = () if self.is_in_folder else ("--cases", home / "mine" / self.file)
        named = (word for each in players for word in ("-m", self.names[each] + self.effort))
        self.command(home, "run", self.suite, *named, *cases)

    def report(self, home):
        found = self.command(home, "report", "--json").json["suites"][0]
        # Only a workspace with a past has results of earlier versions of its cases.
        found["warnings"] = [each for each in found["warnings"] if each["kind"] != "retired_cases"]
        if not self.retired:
            return found
        live = {self.names[each] + self.effort for each in self.players}
        beside_the_retired = ("rank", "finished")
        return {
            each["player"]: {k: v for k, v in each.items() if k not in beside_the_retired}
            for each in found["players"]
            if each["player"] in live
        }

    def assert_as_fresh(self):
        found, paid = self.report(self.home), list(self.server.calls)
        fresh = self.home.with_name(self.name("fresh"))
        self.write(fresh)
        self.run(fresh, self.players)
        self.server.calls[:] = paid
        assert found == self.report(fresh)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suite", ["decisions", "lateral"])
def test_any_sequence_of_renames_moves_edits_judges_and_prices(user, suite, seed):
    rng = random.Random(f"{suite} {seed}")
    with Loopback(respond) as server:
        years = Years(suite, user, server, rng)
        for step in range(STEPS):
            for edit in rng.choices(years.EDITS, k=rng.randint(1, 2)) if step else ():
                edit(years)
            years.write(years.home)
            then = rng.choice(["all", "one", "report", "report", "nothing"])
            if then == "all" or step in (0, STEPS - 1):
                years.run(years.home, years.players)
                years.is_settled = True
            elif then == "one":
                years.run(years.home, [rng.choice(years.players)])
            elif then == "report":
                paid = len(server.calls)
                years.assert_as_fresh() if years.is_settled else years.report(years.home)
                assert len(server.calls) == paid
        years.assert_as_fresh()
    assert suite == "decisions" or any(call.model.startswith("judge") for call in server.calls)
    assert max(Counter((call.model, *call.messages) for call in server.calls).values()) == 1
