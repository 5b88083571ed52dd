"""A made-up suite with every kind of chart."""

import random
from dataclasses import dataclass, field, replace

import pytest

from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import summarise
from tellapart.core.messages import Usage
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import Chart, Metric, ScoreSpec
from tellapart.core.trials import (
    Attachment,
    Line,
    Spend,
    Stage,
    StoredCase,
    StoredSetup,
    Trial,
    TrialId,
)
from tellapart.store import Database, Journal

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
SPEC = ScoreSpec(
    "Riddles solved",
    "A made-up game of questions.",
    metrics=[Metric("turns", "Turns", "Questions asked.", percent=False)],
    charts=[
        Chart("scatter", "Score against turns", "turns", "score"),
        Chart("curve", "Facts found", "facts", "Question"),
        Chart("breakdown", "By topic", "topic"),
        Chart("confusion", "Topic against guess", "topic", "guess"),
        Chart("points", "Question lengths", "lengths", "words"),
        Chart("strip", "The host's answers", "answers", legend=["yes", "no", "irrelevant"]),
        Chart("curve", "Never recorded", "absent"),
    ],
)


@dataclass
class Riddles:
    """Everything that must stay private has CANARY in it."""

    journal: Journal
    ids: list = field(default_factory=lambda: [f"CANARY-{n}" for n in range(12)])
    reply: str = "CANARY reply"
    turns: int = 6
    players: dict = field(default_factory=dict)
    trials: list = field(default_factory=list)
    notes: tuple = ()

    def play(self, name, skill=0.5, *, cost=0.01, day="2026-01-05", missing=0, harness="api"):
        model, _, effort = name.partition("@")
        info = PlayerInfo(name, model, effort or None, harness, "CANARY.lan:8080", {"u": "CANARY"})
        self.players[name] = info
        rng = random.Random(name)
        for number, case in enumerate(self.ids):
            self.journal.save_exposure("riddles", case, info.provider)
            for repeat in (1, 2):
                trial_id = TrialId(name, case, repeat)
                if number < missing:
                    self.trials.append(
                        Trial(trial_id, "setup", "unmeasured", reason="CANARY cause")
                    )
                else:
                    self.trials.append(self._trial(trial_id, rng, skill, cost, day))
        return self

    def _trial(self, trial_id, rng, skill, cost, day):
        turns, score = rng.randint(self.turns // 2, self.turns), float(rng.random() < skill)
        lines = [Line("player", "system", "CANARY rules"), Line("player", "assistant", self.reply)]
        self.journal.save_stage(str(trial_id), Stage({}, lines, {}))
        attachments = [
            Attachment("text", "CANARY notes", self.reply),
            Attachment("diff", "CANARY change", "-CANARY old\n+CANARY new"),
            Attachment("image", "CANARY picture", PIXEL),
        ]
        usage = Usage(900, None, int(skill * 4000), None, cost)
        topics = ["CANARY sea", "CANARY sky"]
        return Trial(
            trial_id,
            "setup",
            "scored",
            score,
            "CANARY reason",
            metrics={"turns": turns},
            labels={
                "topic": topics[self.ids.index(trial_id.case) % 2],
                "guess": rng.choice(topics),
            },
            series={
                "facts": [skill * step for step in range(turns)],
                "lengths": [rng.gauss(20 * skill + 8, 2) for _ in range(3)],
                "answers": [rng.randrange(3) for _ in range(turns)],
            },
            attachments=self.journal.save_attachments(attachments),
            spend={"player": Spend(turns, usage, 3.0)},
            stages=(str(trial_id),),
            played_at=f"{day}T10:00:00+00:00",
        )

    def summary(self):
        setup = StoredSetup("setup", "riddles", "play", "examine", {"seed": "CANARY"}, {}, SPEC)
        story = "CANARY 男は水を頼んだ。 남자는 물을 달라고 했다."
        cases = {each: StoredCase(each, {"id": each, "story": story}) for each in self.ids}
        result_set = ResultSet(setup, "/home/CANARY", False, cases, self.players, self.trials)
        return summarise(replace(result_set, notes=self.notes))


@pytest.fixture
def riddles():
    with Database(None) as database:
        yield Riddles(Journal(database))
