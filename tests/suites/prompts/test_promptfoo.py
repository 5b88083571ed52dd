import json
import subprocess
import sys
from pathlib import Path

import pytest
import regex
import yaml

from tellapart.plugin import InputError
from tellapart.suites.prompts.promptfoo import IMPORTER

OK = [{"type": "contains", "value": "ok"}]
SHOP = """
prompts:
  - {raw: "Answer briefly: {{question}}", label: brief}
  - "Answer in full: {{question}}"
providers: [openai:some-model]
defaultTest:
  assert: [{type: latency, threshold: 900}]
tests:
  - description: Returns
    vars: {question: How long may I keep the kettle?}
    metadata: {category: policy}
    assert:
      - {type: icontains, value: 30 days}
      - {type: javascript, value: output.length < 200}
  - vars: {question: Is it dishwasher safe?}
    assert: [{type: similar, value: It is not.}]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(content, name="promptfooconfig.yaml"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def convert(config):
    """The cases, and what is said to be left behind."""
    (result,) = IMPORTER.read(write(config))
    return result.cases, "\n".join(result.omissions.lines(result.tests))


def one_test(prompt="Say {{x}}", **fields):
    return convert({"prompts": [prompt], "tests": [{"vars": {"x": "hi"}, "assert": OK} | fields]})


def checks_of(*assertions, **fields):
    cases, said = one_test(**{"assert": list(assertions)}, **fields)
    return (cases[0]["checks"] if cases else []), said


def test_a_config_becomes_cases_and_each_loss_is_named(user):
    outcome = user("import", write(SHOP).parent)
    said = " ".join(outcome.out.split())
    assert outcome.status == 0
    assert "2 tests gave 2 cases, with 1 of 5 assertions" in said
    assert "test 1 'Returns': javascript 'output.length < 200' is not carried over" in said
    assert "test 1 'Returns', test 2: latency is not carried over" in said
    assert "test 2: left out, since no check is left" in said
    assert "contains ignores letter case" in said and "Providers" in said
    brief, full = yaml.safe_load((user.workspace / "cases/prompts/promptfoo.yaml").read_bytes())
    assert brief["prompt"] == "Answer briefly: How long may I keep the kettle?"
    assert brief["checks"] == full["checks"] == [{"contains": "30 days"}]
    assert (brief["tags"], full["tags"]) == (["brief", "policy"], ["prompt-2", "policy"])
    assert brief["twin"] == full["twin"]
    assert len(brief["note_promptfoo"]["not_carried"]) == 2
    checked = user("check", "prompts")
    assert checked.status == 0 and "notes" not in checked.err


def test_importing_again_adds_only_what_is_new_and_keeps_edits(user):
    user("import", write(SHOP))
    first = user.workspace / "cases/prompts/promptfoo.yaml"
    assert "2 cases already imported" in user("import", write(SHOP)).out
    edited = first.read_text(encoding="utf-8").replace("30 days", "a month", 1)
    first.write_text(edited, encoding="utf-8")
    outcome = user("import", write(SHOP.replace("similar", "equals")))
    assert "Kept your version of returns-" in outcome.out and "Wrote 2 cases" in outcome.out
    assert first.read_text(encoding="utf-8") == edited
    assert first.with_stem("promptfoo-2").exists()


def test_out_is_never_replaced(user):
    assert user("import", write(SHOP), "--out", "new/mine.yaml").status == 0
    assert "already imported" in user("import", write(SHOP), "--out", "new/mine.yaml").out
    config = write(SHOP.replace("kettle", "toaster"))
    for out in ("new/mine.yaml", config):
        before, outcome = Path(out).read_bytes(), user("import", config, "--out", out)
        assert outcome.status == 2 and "replaced" in outcome.err
        assert Path(out).read_bytes() == before


def test_nothing_is_written_without_a_check(user):
    outcome = user("import", write(SHOP.replace("icontains", "python")))
    assert outcome.status == 2 and "python '30 days'" in outcome.out
    assert not list(user.workspace.glob("cases/prompts/*.yaml"))


@pytest.mark.parametrize(
    ("kind", "value", "check"),
    [
        ("equals", 4.0, {"equals": "4"}),
        ("equals", {"a": [1]}, {"schema": {"const": {"a": [1]}}}),
        ("contains", "{{x}} there", {"contains": "hi there"}),
        ("icontains-all", 'a, "b, c"', {"contains": ["a", "b, c"]}),
        ("not-contains", "sorry", {"excludes": "sorry"}),
        ("not-icontains-any", ["a", 0], {"excludes": ["a", "0"]}),
        ("regex", r"^\d{3}$", {"matches": r"^\d{3}$"}),
        ("is-json", None, {"schema": {}}),
        ("contains-json", "required: [a]", {"schema": {"required": ["a"]}}),
        ("llm-rubric", "It says {{x}}.", {"rubric": "It says hi."}),
        ("model-graded-closedqa", "It is polite.", {"rubric": "It is polite."}),
    ],
)
def test_the_plain_check_is_preferred(kind, value, check):
    assert checks_of({"type": kind, "value": value}) == ([check], "")


@pytest.mark.parametrize(
    ("kind", "value", "good", "bad"),
    [
        ("contains-any", ["a.b", "c"], "x a.b", "axb C"),
        ("icontains-any", ["a", "c"], "C", "b"),
        ("not-contains-all", ["a", "b"], "a", "b\na"),
        ("contains", " a ", "is a cat", "cat"),
        ("not-contains", "\n", "one line", "two\nlines"),
        ("starts-with", "1.", "1. Go", "So\n1. Go"),
        ("not-starts-with", "No", "Yes\nNo", "No."),
        ("not-equals", "No", "Nope", "No"),
        ("not-regex", "^a|z", "ba", "b\nz"),
        ("regex", r"\bAPI\b", "このAPIは", "APIs"),
        ("regex", r"\b5\skg", "5\u202fkg", "5kg"),
        ("regex", r"(?<q>a)[^]\k<q>{e}", "a\na{e}", "a\nb"),
    ],
)
def test_a_pattern_keeps_the_meaning(kind, value, good, bad):
    (check,), _ = checks_of({"type": kind, "value": value})
    assert regex.search(check["matches"], good) and not regex.search(check["matches"], bad)


@pytest.mark.parametrize(
    ("assertion", "why"),
    [
        ({"type": "python", "value": "file://grade.py"}, "code"),
        ({"type": "equals", "value": "file://expected.js"}, "code"),
        ({"type": "equals", "value": "a", "transform": "output.a"}, "transform"),
        ({"type": "contains", "value": "a", "weight": 0}, "weight is 0"),
        ({"type": "contains", "value": "{{nope}}"}, "'nope' is not defined"),
        ({"type": "contains-any", "value": ["a", ""]}, "empty"),
        ({"type": "regex", "value": "("}, "not a regular expression"),
        ({"type": "regex", "value": r"\p{L}"}, "JavaScript"),
        ({"type": "is-json", "value": {"type": "thing"}}, "not a JSON Schema"),
        ({"type": "not-is-json"}, "refuses JSON"),
        ({"type": "llm-rubric", "value": "Kind", "threshold": 0.8}, "threshold"),
        ({"type": "brand-new"}, "no check here"),
    ],
)
def test_an_assertion_without_an_equal_is_named(assertion, why):
    checks, said = checks_of(assertion, *OK)
    assert checks == [{"contains": "ok"}]
    assert said.startswith(f"test 1: {assertion['type']}") and why in said


def test_under_a_threshold_only_what_must_hold_is_kept():
    a, b = ({"type": "contains", "value": each} for each in "ab")
    assert len(checks_of({"type": "assert-set", "assert": [a, b]})[0]) == 2
    assert len(checks_of(a, b, threshold=0.6)[0]) == 2
    assert checks_of({"type": "assert-set", "assert": [a, b], "threshold": 0.5})[0] == []
    checks, said = checks_of(a | {"weight": 3}, b, threshold=0.7)
    assert checks == [{"contains": "a"}]
    assert "contains 'b' is not carried over" in said and "weights" in said


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{{x}}", [True, 1.0, None], "true,1,"),
        ("{{x.items.length}} {{x|dump}}", {"items": ["é"]}, '1 {"items":["é"]}'),
        ("{% for k, v in x %}{{loop.index}}{{k}}{{v}}{% endfor %}", {"a": "b"}, "1ab"),
        ("{% if x %}set {% endif %}{{x|dump(2)}}", [], "set []"),
        ("a{% if y %}{{y}}{% endif %}{{z|default('b')}}{{'c' if y}}", 0, "ab"),
        ("{{x}}", "{{other|upper}}!\n", "O!"),
        ("{{x}}", "a {{ b", "a {{ b"),
    ],
)
def test_templates_are_filled_in_as_nunjucks_does(template, value, text):
    (case,), _ = one_test(template, vars={"x": value, "other": "o", "unused": "file://x.py"})
    assert case["prompt"] == text


@pytest.mark.parametrize(
    ("template", "why"),
    [
        ("{{x}} {{y}}", "'y' is not defined"),
        ("{{x|shout}}", "filter 'shout'"),
        ("{{env.HOME|default('a')}}", "env is known only"),
        ("{{x.__class__}}", "not defined"),
        ("{{x.upper()}}", "'call'"),
        ("{% include 'a.txt' %}", "'include'"),
        ("{% if x == 1 %}a{% endif %}", "compares text"),
        ("{% for a in x %}" * 18 + "{% endfor %}" * 18, "loops more than"),
        ("{% set x = x + x %}" * 30, "more than 1,000,000 characters"),
        ("{{x", "line 1"),
        ("file://make.py:prompt", "code"),
        ("langfuse://greeting", "downloaded"),
        ('[{"role": "system", "content": "{{x}}"}]', "last message"),
        ('[{"role": "user", "content": [{"type": "image_url"}]}]', "not plain text"),
    ],
    ids=lambda each: each[:30],
)
def test_a_prompt_is_never_sent_half_filled(template, why):
    cases, said = one_test(template)
    assert not cases and why in said


def test_prompts_come_from_files():
    write("One {{x}}\n---\nTwo {{x}}\n", "p/a.txt")
    write("# Three\n---\n{{x}}\n", "p/b.md")
    write("Be brief.\n", "system.md")
    write(
        "- {role: system, content: file://system.md}\n- {role: user, content: '{{x}}'}", "p/c.yml"
    )
    write('say "no"\n', "x.txt")
    cases, _ = one_test("file://p/*", vars={"x": "file://x.txt"})
    assert [case.get("prompt") or [m["content"] for m in case["messages"]] for case in cases] == [
        'One say "no"',
        'Two say "no"',
        '# Three\n---\nsay "no"\n',
        ["Be brief.", 'say "no"'],
    ]
    assert [case["tags"] for case in cases] == [["a-1"], ["a-2"], ["b"], ["c"]]


def test_a_glob_repeats_a_test_and_ids_do_not_depend_on_the_folder():
    write("Ann", "people/a.txt")
    write("Bo", "people/b.txt")
    cases, _ = one_test(vars={"x": "file://people/*.txt"})
    assert [case["prompt"] for case in cases] == ["Say Ann", "Say Bo"]
    assert IMPORTER.read(Path.cwd())[0].cases == cases


def test_lists_scenarios_and_references_expand():
    write({"vars": {"word": "sun"}}, "more.jsonl")
    cases, _ = convert("""
prompts: ["{{word}} in {{tongue}}"]
assertionTemplates: {named: {type: contains, value: "{{tongue}}"}}
defaultTest:
  vars: {tongue: Dutch}
  options: {suffix: "?"}
  assert: [$ref: "#/assertionTemplates/named"]
tests: [vars: {word: [no, "1:30"]}, vars: {word: 010}]
scenarios:
  - config: [vars: {tongue: Welsh}, vars: {tongue: Thai}]
    tests: file://more.jsonl
""")
    prompts = ["no in Dutch?", "1:30 in Dutch?", "10 in Dutch?", "sun in Welsh?", "sun in Thai?"]
    assert [case["prompt"] for case in cases] == prompts
    assert cases[-1]["checks"] == [{"contains": "Thai"}]
    assert len({case["twin"] for case in cases}) == 5


def test_tests_with_one_prompt_are_one_piece_of_evidence():
    tests = [{"assert": OK}, {"assert": [{"type": "equals", "value": "b"}]}, {"assert": OK}]
    (first, second), said = convert({"prompts": ["Hello"], "tests": tests})
    assert first["twin"] == second["twin"] and first["id"] != second["id"]
    assert "test 3: a case is left out" in said


def test_a_table_gives_variables_and_assertions():
    write(
        "Question,hint,__expected1,__expected2,__description\n"
        'Time?,,Note: noon,"contains-all: a,b",clock\n'
        "Why?, h,grade: It explains.,similar(0.8):because,\n",
        "tests.csv",
    )
    (time, why), said = convert({"prompts": "{{Question}}{{hint}}", "tests": "file://tests.csv"})
    assert time["prompt"] == "Time?" and time["id"].startswith("clock-")
    assert time["checks"] == [{"equals": "Note: noon"}, {"contains": ["a", "b"]}]
    assert why["checks"] == [{"rubric": "It explains."}]
    assert said.startswith("tests.csv line 3: similar 'because'")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("prompts: [a\ntests: {", "line 2"),
        ("prompts: a\ntests:\n- assert: []\n  assert: []", "line 4: assert is given twice"),
        ("prompts: file://gone.txt", "no file matches 'gone.txt'"),
        ("tests: [{assert: [contains]}]", "test 1: assert has an item without a type"),
        ("tests: [{vars: 3}]", "test 1: vars must be names with values"),
        ("tests: [$ref: '#/gone']", "points at nothing"),
        ("tests: [$ref: '#/tests']", "refers to itself"),
        ("tests: &a [*a]", "holds itself"),
        ({"tests": [{"vars": {f"v{n}": ["a", "b"] for n in range(60)}}]}, "20,000 cases"),
        (
            "tests: &a0 [x]\n" + "".join(f"b{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases",
        ),
    ],
    ids=lambda each: str(each)[:30],
)
def test_bad_input_is_explained(config, message):
    with pytest.raises(InputError, match=r"promptfooconfig\.yaml") as error:
        convert(config)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("results.json", {"results": {"prompts": []}, "config": {"prompts": ["a"], "tests": []}}),
        ("cases.yaml", "- prompt: List three prompts.\n  answer: a"),
        ("broken.json", '{"prompts": '),
        ("table.csv", "prompts,tests\na,b"),
    ],
)
def test_other_formats_are_passed_over(name, content):
    assert IMPORTER.read(write(content, name)) == IMPORTER.read(Path()) == []


def test_listing_the_importer_loads_no_parser():
    code = (
        "import sys, tellapart.suites.prompts.promptfoo; print({'jinja2', 'yaml'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
