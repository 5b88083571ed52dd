"""Two equal players, of whom one meets every server fault, end as they would without any."""

import json
import random
import threading

import pytest
from serverfaults import SERVER_FAULTS

CASES = 40


def results(user):
    report = user.report()
    trials = [
        {**each, "played_at": None, "usage": {**each["usage"], "seconds": None}}
        for each in user.trials()
    ]
    return report, trials


@pytest.mark.parametrize("seed", [1, 2])
def test_after_resuming_the_results_are_a_clean_runs(lab, user, tmp_path, seed):
    def set_up():
        lab.configure(f"{lab.PRICE}\nretries = 1")
        lab.write_cases(CASES)
        user.write("seed", "the same")

    def answer(call):
        return lab.ASK if lab.job(call) % 4 == 0 else lab.ACT

    set_up()
    lab.server.respond = answer
    assert lab.run("-m", "a", "-m", "b").status == 0
    clean = results(user)
    user.workspace.rename(tmp_path / "clean")

    # Each fault waits for a call on a case of its own choosing. Three in four go to b.
    rng, lock = random.Random(seed), threading.Lock()
    waiting = [(rng.choice("abbb"), rng.randrange(CASES), each) for each in SERVER_FAULTS.values()]
    answered = []

    def respond(call):
        with lock:
            for each in waiting:
                if each[:2] == (call.model, lab.job(call)):
                    waiting.remove(each)
                    return each[2]
            answered.append(json.dumps(call.body))
        return answer(call)

    set_up()
    lab.server.respond = respond
    assert lab.run("-m", "a", "-m", "b").status == 3
    assert [each["verdict"] for each in user.report()["verdicts"]] == ["incomplete"]
    assert any(lab.run("-m", "a", "-m", "b").status == 0 for _ in SERVER_FAULTS)

    assert waiting == []
    assert results(user) == clean
    assert {each["score"] for each in user.players().values()} == {0.75}
    assert len(answered) == len(set(answered)) == 2 * CASES
