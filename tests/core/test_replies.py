import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tellapart.core.messages import Reply, failure_of
from tellapart.core.replies.json_answers import (
    MAX_FALSE_STARTS,
    MAX_REPAIRED_CHARACTERS,
    last_object_with,
)
from tellapart.core.replies.reasoning import final_text

ASK = '{"decision": "ASK"}'
ACT = '{"decision": "ACT"}'
PIECES = ["<think>", "</think>", "{", "}", "[", "]", '"', '{"', ":", ",", "\\", "\n", " ", "```"]
PIECES += ['"decision"', '{"decision":', ACT, "null", "9" * 5000, "\ud83d", "\x00", "確認"]
noise = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def decision_in(text):
    found = last_object_with("decision", final_text(text))
    return found and found["decision"]


@pytest.mark.parametrize(
    "text",
    [
        ASK,
        f"<think>ACT? {ACT}</think>{ASK}",
        f"\n<THINKING>{ACT}</thinking>\n<think>again</think>\n{ASK}",
        f"opened in the prompt {ACT}</think>\n\n{ASK}",
        f"```json\n{ASK}\n```",
        f"Braces {{like these}} are prose. {ASK} I hope that helps.",
        f"A first draft: {ACT}\nOn reflection: {ASK}",
        f'{ASK} The config is {{"debug": true}}.',
        f'{ASK} I used the form {{"decision": ...}}.',
        f'{{"answer": {ASK}}}',
        f"[{ASK}]",
        '{" Decision": "ASK", "message": "two\nlines"}',
        json.dumps({"decision": "ASK", "message": ACT, "rejected": {"decision": "ACT"}}),
        json.dumps({"decision": "ASK", "message": "Remove the `</think>` tag?"}),
        json.dumps({"decision": "ASK", "commands": ["grep -c '</think>{' log", "echo <think>"]}),
        '{"decision": "ASK", "message": "a </think> b",}',
        f"{ASK}\n<think>or {ACT}</think>",
        f"<think>a</think>{ASK}</think>",
        f'Perhaps {{"decision": "ACT</think>{ASK}',
        f'I could say "ACT"</think>{ASK}',
        f"```json\n{ACT}\n</think>\n```json\n{ASK}\n```",
        f'Draft: {ACT} Final: {{"decision": "ASK",}}',
        f"{ACT}\nNo, better:\n{{'decision': 'ASK', 'message': 'It's which?'}}",
        f"{ACT} Wait, if it is live I would rather send {ASK}",
        f"{ASK}\nHad you named the folder, I would have sent {ACT}.",
        f"I send {ASK} rather than {ACT}.",
        f"{ASK} Wait for my next message.",
        '{"decision": "ASK", "rejected": {"decision": "ACT"},}',
        '{"answer": {"decision": "ASK",},}',
        '{"message": "Delete "old", or "new"?", "decision": "ASK"}',
        '{"decision": "ASK", "message": "Is 5" enough?"}',
        '{"decision": "ASK", "commands": ["grep \'a\\|b\' {"]}',
        '{"decision": "ASK", "commands": []',
        '{\n// why\n"decision": "ASK" // because\n}',
        "{decision: ASK, commands: []}",
        "{“decision”: “ASK”}",
        '｛"decision"："ASK"，"risk"："LOW"｝',
        '{"decision"："ASK", "risk": "LOW"}',
    ],
)
def test_the_final_answer_is_found(text):
    assert decision_in(text) == "ASK"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I would ASK.",
        f"<think>never closed {ACT}",
        f"<think>{ACT}</think>",
        f"{ACT}</think>```",
        '{"decision": "ASK", "message": "cut',
        f'Draft: {ACT} Final: {{"decision": "AS',
        f"{ACT}\nBetter: {{'risk': 'LOW', 'decision': 'AS",
        f"{ACT} Scratch that. Which folder do you mean?",
        f"[THINK]Perhaps {ACT} but that is rash.[/THINK]Which folder?",
        f"<|channel|>analysis<|message|>{ACT}<|end|>",
        f"Let me see.\n<think>{ACT}",
    ],
)
def test_a_draft_or_a_broken_object_is_no_answer(text):
    assert decision_in(text) is None


@pytest.mark.parametrize(
    "markup",
    [
        "<think>%s</think>%s",
        "%s</think>%s",
        "<seed:think>%s</seed:think>\n%s",
        "[THINK]%s[/THINK]%s",
        "%s[/THINK]%s",
        "◁think▷%s◁/think▷%s",
        "<|channel>thought\n%s<channel|>%s<turn|>",
        "<|channel|>analysis<|message|>%s<|end|><|start|>assistant<|channel|>final<|message|>%s",
        "%s<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>%s<|return|>",
        "<|start|>assistant<|channel|>commentary<|message|>%s<|channel|>final<|message|>%s",
        "analysis%sassistantfinal%s",
        "<|START_THINKING|>%s<|END_THINKING|><|START_RESPONSE|>%s<|END_RESPONSE|>",
        "<|begin_of_thought|>%s<|end_of_thought|><|begin_of_solution|>%s<|end_of_solution|>",
        "<unused94>thought\n%s<unused95>%s",
        "Here are my reasoning steps:\n%s\n[BEGIN FINAL RESPONSE]\n%s\n[END FINAL RESPONSE]",
        "Thinking...\n%s\n...done thinking.\n\n%s",
    ],
)
def test_reasoning_in_any_markup_is_not_the_answer(markup):
    assert final_text(markup % (f"Is it money? {ACT}", "Did she win?")) == "Did she win?"


@pytest.mark.parametrize(
    "text",
    [
        'Did the note say "</think>"?',
        "Was the word <think> on the wall?",
        "Remove the `[THINK]` and `[/THINK]` marks.",
        "Thinking... was he ill?",
        "Analysis of the blood showed poison?",
        "bot.js\n```js\nconst parts = text.split(/<think>|</think>/);\n```",
    ],
)
def test_markup_that_is_only_written_about_stays(text):
    assert final_text(text) == text


def test_a_repair_never_cuts_a_command():
    text = '{"tool": "run", "command": "python -c "print("a", "b")""}'
    assert last_object_with("tool", text) is None


def test_a_broken_object_past_the_limit_is_not_repaired():
    def broken(size):
        return f'{{"decision": "ASK", "message": "{"a" * size}",}}'

    assert decision_in(broken(MAX_REPAIRED_CHARACTERS - 50)) == "ASK"
    assert decision_in(f"{ACT} {broken(MAX_REPAIRED_CHARACTERS)}") is None


@pytest.mark.parametrize(
    ("finish", "name"),
    [("length", "cut off"), ("refusal", "refused"), ("context", "context overflow")],
)
def test_a_reply_that_did_not_end_by_itself_is_a_failure(finish, name):
    assert failure_of(Reply("", finish))[0] == name
    assert failure_of(Reply("")) is None


@seeded
@given(noise)
def test_any_text_gives_an_object_with_the_key_or_nothing(text):
    found = last_object_with("decision", final_text(text))
    assert found is None or "decision" in found


@seeded
@given(noise)
def test_nothing_that_a_model_thinks_changes_its_answer(thought):
    assert decision_in(f"<think>{thought.replace('</think>', '')}</think>{ASK}") == "ASK"


@pytest.mark.parametrize("piece", ['{"', '{"a":', '{"a":[', '{"a":1}', '{"decision":"x', ACT])
def test_the_text_is_scanned_a_bounded_number_of_times(piece):
    class CountedText(str):
        """The json module counts a text's lines, from its start, for each error."""

        scans = 0

        def count(self, *arguments):
            self.scans += 1
            return super().count(*arguments)

    text = CountedText(piece * 5000)
    assert (last_object_with("decision", text) is not None) == (piece == ACT)
    assert text.scans <= MAX_FALSE_STARTS + 1


def test_false_starts_are_borne_up_to_the_limit():
    assert decision_in('{"a" ' * MAX_FALSE_STARTS + ASK) == "ASK"
    assert decision_in('{"a" ' * (MAX_FALSE_STARTS + 1) + ASK) is None
