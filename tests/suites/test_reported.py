"""Inputs after faults that users of other tools report. The rows are model-labelled.

A row has cases, each model's reply, `then` for a second run's, and the outcomes that are right.
"""

import json
from pathlib import Path

import pytest
from loopback import Answer, Fault, Loopback, _chat_completion

LINES = Path(__file__).with_name("reported.jsonl").read_text(encoding="utf-8").splitlines()


def served(reply, model):
    reply = {"content": reply} if isinstance(reply, str) else reply
    if "status" in reply:
        return Fault(reply["status"], reply["body"])
    body = _chat_completion(Answer(reply["content"], reply.get("finish", "stop")), model)
    body["choices"][0]["message"] |= reply.get("message", {})
    return Fault(200, body | {name: reply[name] for name in ("usage", "model") if name in reply})


@pytest.mark.parametrize("row", [json.loads(line) for line in LINES], ids=lambda row: row["name"])
def test_a_reported_input_ends_rightly(user, row):
    user.write(f"cases/{row['suite']}/mine.json", json.dumps(row["cases"]))
    with Loopback(None) as server:
        user.serve(server, *row["replies"], settings=f"retries = 0\n{row.get('settings', '')}")
        for replies in filter(None, (row["replies"], row.get("then"))):
            server.respond = lambda call, replies=replies: served(replies[call.model], call.model)
            user("run", row["suite"], "-m", "m", *row.get("args", ()))
    [trial] = [each for each in user.trials() if each["player"] == "m"]
    facts = [*trial.items(), *trial["metrics"].items(), *trial["usage"].items()]
    facts += [("warning", each["kind"]) for each in user.report()["warnings"]]
    assert any(all(pair in facts for pair in right.items()) for right in row["expect"]), trial
