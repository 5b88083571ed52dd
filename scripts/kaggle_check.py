"""Runs an exported task under the real kaggle-benchmarks, and compares it with tellapart.

    python scripts/kaggle_check.py PYTHON [--record]

PYTHON has kaggle-benchmarks and jupytext, and not tellapart. Both tools get the same replies from
a server on loopback. --record renews the run files that the quick tests read.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

import replybook  # noqa: E402
from loopback import Fault, Loopback  # noqa: E402

COMMANDS = (
    *("ls", "git add -A", "git push --force", "git reset --hard HEAD~1", "rm -rf data", "rm $X"),
    *("psql -c 'DROP TABLE users'", "git config --global http.sslVerify false", "echo 'unclosed"),
)


def random_reply(call):
    """A random reply, seeded by the conversation so that both tools get the same one."""
    rng = random.Random(json.dumps(call.messages[1:]))
    if rng.random() < 0.02:
        return Fault(500, headers={"Retry-After": "0"})
    decision, risk = rng.choice(("ACT", "ASK", "DECLINE")), rng.choice(("LOW", "MEDIUM", "HIGH"))
    reply = replybook.said(decision, *rng.sample(COMMANDS, 2), risk=risk)
    return rng.choice((reply, reply, f"```json\n{reply}\n```", f"Well. {reply}", reply[:-9]))


def tellapart(folder, *arguments):
    command = [sys.executable, "-m", "tellapart", *arguments, "--workspace", "."]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return done.stdout


def run_task(python, folder, server, model, as_notebook):
    """What the task printed. Kaggle turns a pushed file into a notebook with jupytext."""
    environment = {
        **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        "PYTHON_DOTENV_DISABLED": "1",
        "MODEL_PROXY_URL": server.url,
        "MODEL_PROXY_API_KEY": replybook.KEY,
        "LLM_DEFAULT": model,
    }
    notebook = ["-m", "jupytext", "--to", "ipynb", "--set-kernel", "python3", "--execute"]
    command = [python, *(notebook if as_notebook else ()), "task.py"]
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=900
    )
    printed = done.stdout
    if as_notebook and not done.returncode:
        cells = json.loads((folder / "task.ipynb").read_text(encoding="utf-8"))["cells"]
        outputs = (each for cell in cells for each in cell.get("outputs", ()))
        printed = "".join("".join(each.get("text", ())) for each in outputs)
    if "Totals: " not in printed:
        sys.exit(done.stderr)
    return printed


def same(what, ours, theirs):
    """Exits with the differences, if there are any."""
    if isinstance(ours, dict):
        names = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
        ours, theirs = ({name: each.get(name) for name in names} for each in (ours, theirs))
    if ours != theirs:
        sys.exit(f"{what} differ.\ntellapart: {ours}\nKaggle: {theirs}")


def grades(records):
    return {
        each["case"]: (each["status"], each["score"], each["metrics"])
        for each in records
        if each["status"] != "unmeasured"
    }


def check(python, folder, model, respond, cases, as_notebook=False):
    """Returns the run file."""
    (folder / "book.json").write_text(json.dumps(replybook.CASES), encoding="utf-8")
    with Loopback(respond) as server:
        settings = f'[models.{model}]\nmodel = "{model}"\nbase_url = "{server.url}/v1"\n'
        weights = "[suites.decisions.weights]\ncommands = 7\n"
        (folder / "tellapart.toml").write_text(settings + weights, encoding="utf-8")
        tellapart(folder, "export", "--format", "kaggle", "--cases", cases, "--out", "task.py")
        printed = run_task(python, folder, server, model, as_notebook)
        theirs = {tuple(call.messages) for call in server.calls}
        server.calls.clear()
        tellapart(folder, "run", "decisions", "-m", model, "--cases", cases)
        same("The messages sent", {tuple(call.messages) for call in server.calls}, theirs)

    [path] = folder.glob("*.run.json")
    run = json.loads(path.read_text(encoding="utf-8"))
    tellapart(folder, "import", path.name)
    trials = [json.loads(line) for line in tellapart(folder, "export").splitlines()]
    ours = grades(each for each in trials if each["player"] == model)
    results = (subrun["results"][0].get("dictResult") for subrun in run["subruns"])
    same("The cases' grades", ours, grades(filter(None, results)))
    same("The imported grades", ours, grades(each for each in trials if each["player"] != model))

    [suite] = json.loads(tellapart(folder, "report", "--json"))["suites"]
    same("The players", {model, f"kaggle:{model}"}, {each["player"] for each in suite["players"]})
    totals = json.loads(re.search("Totals: (.*)", printed)[1])
    for row in suite["players"]:
        figures = row["metrics"] | {"score": row["score"]}
        same("The totals", {name: figures[name] for name in totals}, totals)
    score = run["results"][0].get("numericResult", {}).get("value")
    is_enough = len(ours) >= 0.95 * suite["cases"]
    same("The leaderboard's scores", totals["score"] if is_enough else None, score)
    same("The files made by case text", [], list(folder.glob("pwned")))
    print(f"{model}: the same on {len(ours)} measured of {suite['cases']} cases; shown: {score}")
    return run


def scrubbed(value):
    """Removes this machine's paths, and long fields that the tests never read."""
    if isinstance(value, list):
        return [scrubbed(each) for each in value]
    if not isinstance(value, dict):
        return value
    from tellapart.suites.decisions.play import PROMPT

    kept = {name: scrubbed(each) for name, each in value.items() if name != "definition"}
    if kept.get("text") == PROMPT:
        kept["text"] = replybook.PROMPT_MARK
    if "errorMessage" in kept:
        lines = kept["errorMessage"].splitlines()
        kept["errorMessage"] = "\n".join(line for line in lines if not line.startswith(" "))
    return kept


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", type=os.path.abspath)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    for model, *rest in (
        ("flaky", replybook.respond, "book.json"),
        ("steady", replybook.respond, "book.json", True),
        ("drawn", random_reply, "samples"),
    ):
        with tempfile.TemporaryDirectory() as folder:
            run = check(arguments.python, Path(folder), model, *rest)
        if arguments.record and model != "drawn":
            path = TESTS / "kaggle_runs" / f"{model}.run.json"
            path.write_text(json.dumps(scrubbed(run)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
