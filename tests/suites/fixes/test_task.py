"""What a task says, and a model's rewriting of it."""

import pytest
from history import FIXED, unit_test
from loopback import Fault

from tellapart.suites.fixes.mining.signatures import signatures_in

REPORT = "add(2, 3) gives -1. It should give the sum."


@pytest.mark.parametrize(
    ("source", "signature"),
    [
        (
            "def f(a, b=[1, 2], *, c: int = 3) -> int: return 1",
            "def f(a, b=..., *, c: int = ...) -> int",
        ),
        ("async def f(\n    a,  # why\n    b=')',\n):\n    pass", "async def f(a, b=...)"),
        ("class Late(Error):\n    pass", "class Late(Error)"),
        (
            "export function f(a: T, b = 1): number { return 1 }",
            "export function f(a: T, b = ...): number",
        ),
        ("const f = async (a, b) => a + b", "const f = async (a, b)"),
        ("res.send = function send(body) {", "res.send = function send(body)"),
        ("  static parse(text) {", "static parse(text)"),
        ("func (s *Set) Has(x int) (bool, error) {", "func (s *Set) Has(x int) (bool, error)"),
        ("type Set struct {", "type Set struct"),
        ("pub(crate) fn f<T: Ord>(a: &[T]) -> T { a[0] }", "pub(crate) fn f<T: Ord>(a: &[T]) -> T"),
        ("public static List<T> f(int a) throws E {", "public static List<T> f(int a) throws E"),
        ("static char *f(const char *a) {", "static char *f(const char *a)"),
        ("int f(int a)\n{\n  return a;\n}", "int f(int a)"),
        ("def self.empty?(a)\n  a.nil?\nend", "def self.empty?(a)"),
        ("fun f(a: Int) = a + 1", "fun f(a: Int)"),
        ("def 合計(数): pass", "def 合計(数)"),
        ("if (ready(a)) {", None),
        ("} else if (a) {", None),
        ("return f(a)", None),
        ("total = f(a)", None),
        ("# def f(a):", None),
        ("it('works', function () {", None),
    ],
)
def test_a_signature_comes_without_its_body_or_defaults(source, signature):
    assert [each.text for each in signatures_in(source)] == ([signature] if signature else [])


def test_the_task_is_the_message_and_what_the_tests_need(lab):
    cart = (
        "class Cart:\n    def total(self{}):\n        return 1\n\n    def size(self, n={}): pass\n"
    )
    lab.repo.commit("Start", {"calc.py": cart.format("", 1)})
    new = (
        "LIMIT = 41 + 1\n\n\ndef _helper(): pass\n\n\n"
        "def check(n):\n    raise ValueError(f'The cart is too full: {n}')\n"
    )
    claim = "[calc.Cart().total(tax=0), calc.Cart().size(), calc.LIMIT, calc.check, 'is too full']"
    lab.repo.commit(
        "fix(cart)!: 税を足す (#12)\n\nIt was missing.\n\nSigned-off-by: A <a@example.com>",
        {"calc.py": cart.format(", tax=0.1", 2) + new, "tests/test_cart.py": unit_test(claim)},
    )
    lab.mine()
    assert lab.case()["id"][7:] == "-税を足す"
    assert lab.case()["task"].splitlines() == [
        "fix(cart)!: 税を足す (#12)",
        "",
        "It was missing.",
        "",
        "The tests use these, which the code lacks:",
        "- `def total(self, tax=...)`, in `Cart` in calc.py",
        "- `def check(n)`, in calc.py",
        "- the name `LIMIT`",
        '- the text "is too full"',
    ]


def test_messages_that_mislead_are_named(lab):
    plain, commits = lab.repo.with_one_fix().fix, {}
    for number, message in enumerate(["refactor: tidy", "Add (#1)\n\n* Give 1\n\n* Review"]):
        test = {f"tests/test_v{number}.py": unit_test("True", f"v{number}")}
        commits[number] = lab.repo.commit(message, {f"v{number}.py": ""} | test)
    lab.mine()
    doubts = lab.words.partition("Likely unfair")[2]
    assert f"turns green: {commits[0][:7]}" in doubts and f"replaced: {commits[1][:7]}" in doubts
    assert plain[:7] not in doubts


def test_a_model_rewrites_a_task_once_and_a_quote_of_the_fix_goes_back(lab):
    lab.repo.with_one_fix()
    lab.mine()
    replies = iter(
        [
            "I am sorry, I cannot help.",
            "It should `return a+b`.",
            f"<think>return a + b</think>{REPORT}",
        ]
    )
    lab.server.respond = lambda call: next(replies)
    lab.user.serve(lab.server, "writer")
    lab.mine("-m", "writer")
    assert "will be sent to writer" in lab.words
    assert (lab.case()["task"], lab.case()["drafted_by"]) == (f"{REPORT}\n", ["writer"])
    first, _, second = lab.server.calls
    assert "calc.add(2, 3) == 5" in first.messages[1][1]
    assert "quotes the fix: return a + b" in second.messages[-1][1]
    lab.mine("-m", "writer")
    assert len(lab.server.calls) == 3
    lab.server.respond = lambda call: "Other words."
    lab.user.serve(lab.server, "other")
    lab.mine("-m", "other", "--again")
    assert (lab.case()["task"], lab.case()["drafted_by"]) == ("Other words.\n", ["other"])


def test_a_text_that_keeps_quoting_is_refused_and_not_paid_for_again(lab):
    lab.repo.with_one_fix()
    lab.server.respond = lambda call: Fault(401)
    lab.user.serve(lab.server, "writer")
    assert lab.mine("-m", "writer", status=3) == [lab.repo.fix]
    lab.server.respond = lambda call: f"Use this:\n```\n{FIXED}```"
    for _ in range(2):
        lab.mine("-m", "writer")
        assert "refused" in lab.words and lab.case()["task"] == "Make add add\n"
        assert len(lab.server.calls) == 1 + 3


@pytest.mark.parametrize(("old", "new"), [("Make add add", "My words"), ("- id", "# Mine\n- id")])
def test_a_case_that_the_user_edited_is_not_rewritten(lab, old, new):
    lab.repo.with_one_fix()
    lab.mine()
    [file] = lab.files()
    file.write_text(edited := file.read_text().replace(old, new))
    lab.user.serve(lab.server, "writer")
    lab.mine("-m", "writer")
    assert (file.read_text(), lab.server.calls) == (edited, [])
