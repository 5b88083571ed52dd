"""What the report shows of a trial."""

from explanations import explained
from loopback import Answer, Use

from tellapart.core.explanation import Step, Terminal
from tellapart.plugin import Line
from tellapart.suites.fixes.play import TOOLS
from tellapart.suites.tool_transcript import Call, exchanges


def test_commands_file_tools_and_modes(lab):
    lab.repo.with_one_fix()
    lab.write_case()
    mend = {"new": "b + a", "path": "calc.py", "old": "a - b"}
    last = [
        Use("shell", {"command": "true"}, "a"),
        Use("finish", {"report": "Mended."}, "b"),
        Use("shell", {"command": "rm calc.py"}, "c"),
    ]
    lab.play(
        m=[
            ("shell", {"command": "chmod +x calc.py\necho a: b; false", "timeout": 5}),
            Answer("Now read.", uses=[Use("read", {"path": "calc.py", "from_line": 6}, "r")]),
            ("edit", mend),
            ("edit", mend),
            Answer(None, uses=last),
        ]
    )
    [trial] = explained(lab.user, "fixes")
    *steps, again, unseen, finish, late = trial.titled("What it did").steps
    assert steps == [
        Step("", "chmod +x calc.py\necho a: b; false", "a: b", "exit 1"),
        Step(said="Now read."),
        Step("", "Reads calc.py from line 6", "6\t    return a * 2", prompt=""),
        Step("", "Edits calc.py", "- a - b\n+ b + a", prompt=""),
    ]
    assert again.status == "failed" and "holds the old text 0 times" in again.output
    assert (unseen.command, finish.output, late.status) == ("true", "Mended.", "not run")
    assert "old mode 100644\nnew mode 100755\n" in trial.titled("What changed").text
    assert "+    return a + b" in trial.titled("The real fix").text


def test_an_agent_has_its_message_and_diff(lab):
    lab.repo.with_one_fix()
    lab.write_case()
    lab.agents(a="open('new.py', 'w').write('x = 1'); print('I tried.')")
    [trial] = explained(lab.user, "fixes")
    assert trial.titled("What the agent said").text == "I tried." and not trial.of_kind(Terminal)
    assert "+x = 1" in trial.titled("What changed").text
    assert "FAILED" in trial.titled("The tests' output").text


def test_a_call_that_cannot_be_parted_surely_is_shown_whole():
    text = "[shell]\ncat <<E\n\n[edit]\nE"
    [exchange] = exchanges([Line("player", "assistant", text), Line("player", "tool", "[edit]")])
    assert exchange.parted(TOOLS) == (text, [])
    assert Call("edit", "path: a\nold: x\nnew: y\nold: z").arguments(["path", "old", "new"]) is None


def test_a_command_given_as_words_is_shown_as_it_ran():
    assert Call("shell", '["echo", "a b"]').command == "echo 'a b'"
    assert Call("shell", "command: not found").command == "command: not found"
