"""A reply is read rightly or asked for again. It is never read in part."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tellapart.suites.deduction.notation import MAX_CHARACTERS, Unreadable, read_rule
from tellapart.suites.deduction.replies import guests_asked, rule_stated
from tellapart.suites.deduction.rules import EVERYONE, admitted_by, conditions, written_rule

RULE = "(a>=4 and c odd) or (b>e and d=f and a<=5)"
ADMITTED = admitted_by([("a>=4", "c odd"), ("b>e", "d=f", "a<=5")])
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    "written",
    [
        RULE,
        "a>=4 and c odd or b>e and d=f and a<=5",
        "(A >= 4 AND C IS ODD) OR (B > E AND D == F AND A <= 5)",
        "(a > 3 && c % 2 == 1) || (e < b && f === d && a < 6)",
        "(a≥4 ∧ odd(c)) ∨ (b>e ∧ d=f ∧ a≤5)",
        "(4 <= a & c mod 2 = 1) | (b > e & d = f & a != 6)",
        "[a=>4, c odd] or [b>e, d=f, and a=<5]",
        "{a in {4,5,6} and c ∈ [1, 3, 5]} or (b>e and d=f and a not in (6))",
        "(a is at least 4 and c is not even), or (b is more than e and d is f and a is not 6)",
        "not (not (a>=4 and c odd) and !(b>e and d=f and ¬(a=6)))",
        "(3 < a <= 6 and is_odd(c)) or (b>e and (d=f and (a<=4 or a=5)))",
        r"$(a \geq 4 \land c \text{ odd}) \lor (b > e \land d = f \land a \le 5)$",
        r"\[ \boxed{\left(a \ge 4 \text{ and } c \bmod 2 = 1\right) \vee (b>e\wedge d=f & a<6)} \]",
        "（ａ≧４ かつ ｃが奇数）または（ｂ＞ｅ かつ ｄ＝ｆ かつ ａ≦５）",
        "(a is 4 or more and c is odd) or (b\\>e and d=f and a is 5 or less)",
        "(aが4以上 かつ cが奇数) または (b>e かつ d=f かつ a는 5 이하)",
        "(a>=4 그리고 c는 홀수) 또는 (b>e 그리고 d=f 그리고 a<=5)",
        "`(a>=4 and c odd)` **or** `(b>e and d=f and a<=5)`",
        "\n- (a>=4 and c odd) or\n- (b>e and d=f and a<=5)",
        "\n```text\n(a>=4 and c odd)\nOR (b>e and d=f and a<=5)\n```",
    ],
)
def test_any_ordinary_notation(written):
    stated = rule_stated(f"RULE: {written}", could_ask=True)
    assert stated.admitted == ADMITTED == read_rule(stated.text).admitted


@pytest.mark.parametrize(
    "reply",
    [
        RULE,
        f"rule {RULE}",
        f"I think so.\r\n\r\n**RULE:** {RULE}.\r\n",
        f"**Final rule**: **{RULE}**",
        f"## Rule\n\n{RULE}",
        f"So the rule is: {RULE}",
        f'{{"rule": "{RULE}"}}',
        f"RULE: a>=4\n\nNo, guest 7 got in.\n\nRULE: {RULE}",
        f"RULE: {RULE}\n\nFits rule: True",
        f"RULE: {RULE}\n\nGuests who violate this rule: nobody.",
        f"That settles it. RULE: {RULE} (5 conditions) ✅",
        f"RULE: {RULE}です。",
        f"<answer>RULE: {RULE}</answer>",
        f'{{"why": "It fits.", "rule": "{RULE}"}}',
        rf"\[ \boxed{{\text{{RULE: }} {RULE}}} \]",
        f"RULE: {RULE}\n\nThis fits all 26 guests. It was a good game.",
    ],
)
def test_the_rule_is_found_in_a_reply(reply):
    assert rule_stated(reply, could_ask=False).admitted == ADMITTED


@pytest.mark.parametrize(
    "written",
    [
        "",
        "(a>=4 and c odd",
        "(a>=4 and c odd) or",
        "(a>=4 and c odd)\n(b>e and d=f and a<=5)",
        "(a>=4 and c odd), (b>e and d=f and a<=5)",
        "(a>=4 and c odd)\n\nThere is a second group too, b>e with d=f.",
        "(a>=4 and c odd)\nunless it is a double",
        "(a>=4 and c odd). Wait, no, that fails.",
        "(a>=4, c odd or b>e)",
        "[(a>=4 and c odd), (b>e and d=f and a<=5)]",
        '[["a>=4", "c odd"], ["b>e", "d=f", "a<=5"]]',
        '["a>=4 and c odd", "b>e and d=f and a<=5"]',
        f"{RULE}\n\nAlternative rule: a>=3 and c odd",
        "a>=4 and c odd\nRULE: b>e and d=f and a<=5",
        "a>b+1",
        "a>=4 and c=1 or 3",
        "a and c odd",
        "a in [2, 5]",
        "a>=4.5",
        "a+b>7",
        "a>=4 xor c odd",
        "a>=4 and g odd",
        "a % 0 = 1",
        "a>=4 and __import__('os').system('true')",
        "(" * 5000 + "a>=4" + ")" * 5000,
        "not " * 4000 + "a>=4",
        "a>=4 or " * MAX_CHARACTERS + "a>=4",
        "a>=" + "9" * 5000,
    ],
)
def test_what_could_be_misread_is_refused(written):
    with pytest.raises(Unreadable):
        rule_stated(f"RULE: {written}", could_ask=False)


@pytest.mark.parametrize(
    "reply",
    [
        f"Rule: {RULE}\nTell me about guests 4 and 9.",
        f"I'd like to ask about guests 3, 17 and 42.\n\nRule: {RULE}",
    ],
)
def test_a_draft_does_not_end_the_questions(reply):
    with pytest.raises(Unreadable):
        rule_stated(reply, could_ask=True)


def test_prose_holds_no_rule_and_everyone_is_one():
    assert rule_stated(f"Candidate rule: {RULE}", could_ask=True) is None
    assert rule_stated("A rule is hard to find.", could_ask=False) is None
    assert rule_stated("RULE: everyone", could_ask=False).admitted == EVERYONE


@pytest.mark.parametrize(
    "reply",
    [
        "ASK: 3, 4, 5, 17",
        "3 4 5 17",
        "ask 3-5, 17.",
        "Guests 1 and 2 tell nothing.\n\n**ASK:** #3, #4, #5 and #17 (4 in all)\n\n12 are left.",
        "ＡＳＫ：３、４、５、１７",
        "ASK: 3, 4,\n5, 17, 3",
        "Ask about guests:\n- 3\n- 4\n- 5\n- 17",
        '```json\n{"ask": [3, 4, 5, 17]}\n```',
        "ASK: 3, 4, 5, 17\n(Questions left to ask: 29)",
        "ASK: 3, 4, 5, 17\n\nLater I will ask: 5 more",
        "ASK: 3\nASK: 4\n\nASK: 5, 17",
        "ASK: 3番、4番、5番、17番",
        "```\nASK: guests 3 through 5, 17\n```\nThat leaves 12 questions.",
        r"$\boxed{\text{ASK: } 3,\ 4,\ 5,\ 17}$",
        "ASK: 1, 2\nBetter:\nASK: 3 to 5; 17",
        "ASK: 3, 4, 5, 17\nRULE: a>=4 and b<=2",
    ],
)
def test_the_guests_are_found_in_a_reply(reply):
    assert guests_asked(reply) == [3, 4, 5, 17]


@pytest.mark.parametrize(
    "reply",
    [
        "ASK:\n1. Guest 17\n2. Guest 20",
        "ASK: 12: 3 1 6 2 2 5",
        "ASK: 3, 4 then 9",
        "ASK: 5 more",
        "Plan:\n- Ask 6 guests",
        "ASK: 3, 17\n1. The first tests a",
        "ASK: [6,5,4,1,2,3], [1,1,2,2,3,3]",
        "ASK: the first 10",
    ],
)
def test_a_doubtful_list_is_refused(reply):
    with pytest.raises(Unreadable):
        guests_asked(reply)


def test_a_huge_range_is_cut_and_prose_asks_nothing():
    assert len(guests_asked("ASK: " + "1-999999999, " * 1000)) == 10_000
    assert (
        guests_asked("Questions left to ask: 12") is guests_asked("") is guests_asked(RULE) is None
    )


@SEEDED
@given(st.lists(st.lists(st.sampled_from(list(conditions())), min_size=1), min_size=1, max_size=9))
def test_a_written_rule_reads_back(rule):
    assert read_rule(written_rule(rule)).admitted == admitted_by(rule)


PIECES = [*"abc12(){},%*-`$\\\n. >=<", " and ", " or ", "not ", " odd", " in ", "RULE:", "ASK:"]


@SEEDED
@given(st.lists(st.sampled_from([*PIECES, *["a>2", "b=c"] * 8])).map("".join))
def test_any_text_is_read_or_refused_and_a_stored_rule_reads_the_same(text):
    try:
        guests_asked(text)
        stated = read_rule(text)
    except Unreadable:
        return
    assert read_rule(stated.text).admitted == stated.admitted
