import json

import pytest

from tellapart.core.errors import InputError
from tellapart.suites.prompts.suite import Prompts
from tellapart.workspace.cases import read_cases

SUITE = Prompts(Prompts.options_type())


@pytest.fixture
def read(tmp_path):
    def read(text, name="cases.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return read_cases(SUITE, [tmp_path / name])

    return read


def kinds(case):
    return [kind for kind, _ in case.parts()]


def test_two_columns_are_enough(read):
    one, two = read("prompt,answer\nWhat is 17% of 2400?,408\n首都は？,東京\n")
    assert (kinds(one), kinds(two)) == (["number"], ["equals"])
    assert one.id.startswith("what-is-17-of-2400-") and two.id.startswith("首都は-")


def test_an_id_outlives_sorting_and_a_corrected_answer(read):
    before = {case.prompt: case.id for case in read("prompt,answer\nA?,1\nB?,2\n")}
    after = {case.prompt: case.id for case in read("prompt,answer\nC?,3\nB?,5\nA?,1\n")}
    assert before.items() < after.items()


def test_a_repeated_prompt_is_one_piece_of_evidence(read):
    one, other, two = read("prompt,answer\nA?,1\nB?,2\nA?,1\n")
    assert one.twin == two.twin == one.id != two.id and other.twin is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.csv", 'prompt,answer\r\n"    if x:\r\n\t神 {y}  \r\n", 1 \r\n'),
        (
            "c.json",
            json.dumps([{"prompt": "    if x:\n\t神 {y}  \n", "answer": 1}], ensure_ascii=False),
        ),
        ("c.yaml", '- prompt: "    if x:\\n\\t神 {y}  \\n"\n  answer: 1'),
    ],
)
def test_the_prompt_stays_as_written(read, name, text):
    [case] = read(text.replace("神", "\ufa19"), name)
    assert (case.prompt, case.answer) == ("    if x:\n\t\ufa19 {y}  \n", ["1"])


def test_checks_as_columns(read):
    [case] = read('Question,Contains,contains 2,Rubric,Tags\nHi?,a,b,Polite.,"x, y"\n')
    assert (case.prompt, case.tags, case.rubrics()) == ("Hi?", ["x", "y"], ["Polite."])
    assert case.checks[0].contains == ["a", "b"]


def test_a_cell_is_one_answer_and_numbered_columns_add_more(read):
    [case] = read('prompt,answer,answer 2\nHow?,ls | wc -l,"[1, 2]"\n')
    assert case.answer == ["ls | wc -l", "[1, 2]"]


@pytest.mark.parametrize("header", ["質問,正解", "질문,정답", "input,expected"])
def test_other_headers(read, header):
    assert read(f"{header}\nA?,1\n") == read("prompt,answer\nA?,1\n")


@pytest.mark.parametrize(
    ("text", "prompts"),
    [
        ("template,city,answer\nIn {{ City }}?,Oslo,1\n,{{x}},2\n", ["In Oslo?", "In {{x}}?"]),
        (
            "prompt,city,answer\nIn {{city}}?,Oslo,1\nIs {{x}} Jinja?,,2",
            ["In Oslo?", "Is {{x}} Jinja?"],
        ),
        ("template,prompt,answer\nSay: {{prompt}},Hi,1\n,Ho,2\n", ["Say: Hi", "Say: Ho"]),
        ("template,question,schema,answer\n{{schema}} {{question}},Why?,t(a),1\n", ["t(a) Why?"]),
    ],
)
def test_templates(read, text, prompts):
    cases = read(text)
    assert [case.prompt for case in cases] == prompts
    assert all(kinds(case) == ["number"] for case in cases)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("prompt,anwser\nA?,1\n", "Did you mean answer?"),
        ("promt,answer\nA?,1\n", "Did you mean prompt?"),
        ("prompt,answer,rubrik\nA?,1,x\n", "Did you mean rubric?"),
        ("prompt,answer\nA?,\n", "nothing says which reply is right"),
        ("prompt,answer\n,1\n", "prompt is missing"),
        ("number,prompt,answer\n1,A?,5\n", "call it note_number"),
        ("template,city,answer\nIn {{cty}}?,Oslo,1\n", "names no column"),
        ("template,city,answer\nIn {{city}}?,,1\n", "city is empty"),
        ("template,city,answer\nIn {city}?,Oslo,1\n", "double braces"),
        ("prompt,city,answer\nIn {city}?,Oslo,1\nIn {city}?,Rome,2\n", "write {{city}}"),
        (
            'messages,answer\n"[{""role"":""assistant"",""content"":""Hi""}]",1\n',
            "end with the user",
        ),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, cause):
    with pytest.raises(InputError) as raised:
        read(text)
    assert cause in str(raised.value) and "cases.csv, line 2" in str(raised.value)


def test_notes_change_nothing_and_an_unclear_one_is_mentioned(read, caplog):
    assert read("prompt,answer,備考,context\nA?,1,x,y\n") == read("prompt,answer\nA?,1\n")
    assert "'context'" in caplog.text and "備考" not in caplog.text


def test_a_file_that_a_check_names_holds_no_cases(tmp_path):
    (tmp_path / "a.json").write_text("[1, 2]")
    run = {"file": "s.py", "command": "python3 s.py", "with": ["a.json"]}
    (tmp_path / "b.json").write_text(json.dumps([{"prompt": "Sum.", "checks": [{"run": run}]}]))
    assert [case.prompt for case in read_cases(SUITE, [tmp_path])] == ["Sum."]


def test_every_sample_is_stored_whole_and_together_they_cover_every_check():
    cases = read_cases(SUITE, list(SUITE.samples.values()))
    for case in cases:
        assert SUITE.case_type.model_validate(case.content()).content() == case.content()
        assert case.good and case.bad and case.labelled_by == "model"
    assert {kind for case in cases for kind in kinds(case)} == {
        *("equals", "number", "choice", "contains", "excludes", "matches"),
        *("json", "schema", "sql", "run", "rubric"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prompt,input,answer\nTranslate:,cat,chat", "write {{input}} in prompt"),
        ("prompt,answer,expected\nA?,1,2", "answer and expected could both be"),
        ("prompt,review,answer\nGood? {{reveiw}},Yes,yes", "Use: review"),
        ("prompt,answer,rubric\nA?,1,Agrees with {{answer}}", "write {{reference}}"),
        ("prompt,json.total\nA?,42", "in one column json"),
        ("number,prompt,rubric\n1,A?,Kind\n2,B?,Kind\n3,C?,Kind", "counts the rows"),
        ("prompt;answer\nA?;0,5\nB?;1.250", "could be 1250"),
        ("prompt,answer\nA?,33.3333333333333", "would need every digit"),
    ],
)
def test_a_sheet_that_would_be_graded_wrongly_is_refused(read, text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)


def test_another_name_serves_in_any_case_that_lacks_the_field(read):
    text = "- {prompt: A, answer: x}\n- {question: B, expected: y, not_contains: z, question_id: 7}"
    _, case = read(text, "c.yaml")
    assert (case.prompt, case.answer, kinds(case)) == ("B", ["y"], ["equals", "excludes"])


def test_every_rubric_and_a_renamed_prompt_are_filled_in(read):
    [case] = read(
        "question,who,rubric,rubric 2,checks\n"
        'Greet {{who}},Mia,Names {{who}},Thanks {{who}},"[{""rubric"": ""Greets {{who}}""}]"'
    )
    assert (case.prompt, case.rubrics()) == ("Greet Mia", ["Names Mia", "Thanks Mia", "Greets Mia"])
    [case] = read("question,rubric\nWhy?,Answers {{question}}")
    assert (case.prompt, case.rubrics()) == ("Why?", ["Answers Why?"])


def test_a_tag_is_one_in_any_letter_case(read):
    cases = read("prompt,answer,tags\nA?,1,Billing\nB?,2,billing")
    assert [case.tags for case in cases] == [["Billing"]] * 2


def test_a_message_may_be_a_list_of_text_parts(read):
    turn = {"role": "user", "content": [{"type": "text", "text": "A?"}]}
    [case] = read(json.dumps({"messages": [turn], "answer": 1}), "c.jsonl")
    assert case.conversation()[0].text == "A?"
