"""How `equals`, `number` and `choice` read a reply. The replies are model-written and -labelled."""

import random
from typing import Any

import pytest
from pydantic import BaseModel, ValidationError

from tellapart.plugin import explain
from tellapart.suites.prompts.checks import final_answer
from tellapart.suites.prompts.checks.outcome import Answered, Outcome


class Spec(BaseModel):
    equals: final_answer.Texts | None = None
    number: final_answer.Numbers | None = None
    choice: final_answer.Labels | None = None


def part(check: Any) -> tuple[str, Any]:
    """Of a check, or of a case's `answer`."""
    if not isinstance(check, dict):
        check = final_answer.answer_check(check if isinstance(check, list) else [check])
    [kind] = check
    return kind, getattr(Spec.model_validate(check), kind)


def grade(check: Any, prompt: str, reply: str) -> Outcome:
    kind, spec = part(check)
    return getattr(final_answer, kind)(spec, Answered(prompt, reply))


CAPITAL = "What is the capital of France?"
PERCENT = "What is 17% of 2,400?"
OPTIONS = f"{CAPITAL}\nA) Lyon\nB) Paris\nC) Nice\nD) Lille"
PICKS_B = [
    "B",
    "b",
    "(b)",
    "Ｂ",
    "B) Paris",
    "B. Paris",
    "**B**",
    "The answer is (B). Option A is wrong because Lyon is smaller.",
    "A good choice is B",
    "Answer: B\n\nA) Lyon is in the east.\nC) Nice is on the coast.",
    "A) Lyon - incorrect\nB) Paris - correct\nC) Nice - incorrect",
    "The capital of France is Paris.",
    r"\boxed{\text{B}}",
    "正解はBです。",
    "정답은 B입니다.",
]
MISSES_B = [
    "A",
    "B or C",
    "A, B, C, D",
    "A) Lyon\nB) Paris\nC) Nice\nD) Lille",
    "B) Lyon",
    "The answer is C. B is tempting.",
    "Not B.",
    "Both B and C are correct.",
    "B is wrong.",
]

# The prompt, the check or answer, replies that pass, and replies that fail.
TABLE: list[tuple[str, Any, list[str], list[str]]] = [
    (
        CAPITAL,
        "Paris",
        [
            "PARIS.",
            "Ｐａｒｉｓ",
            "The capital of France is **Paris**.",
            "Paris is the capital of France.",
            "It's Paris. Let me know if you want to hear about Lyon!",
            "It is not Lyon but Paris",
            "Many people think it is Lyon, but it is Paris.",
            "The capital is Paris, which lies on the Seine.",
            "France is a country in Europe. Its capital is Paris.",
            "Lyon. Wait, no, it's Paris.",
            f"{CAPITAL}\nParis",
            "Answer:\nParis",
        ],
        [
            "",
            "It is not Paris but Lyon",
            "Paris or Lyon",
            "Paris, Lyon, Nice",
            "- Paris\n- Lyon\n- Nice",
            "Paris Hilton",
            "Paris is a lovely city, but the capital is Lyon.",
            "The capital of France is Lyon. Paris is the largest city.",
            "The capital is Lyon, south of Paris.",
            "Lyon is the capital, although Paris is larger.",
            "I don't think it is Paris.",
            "Is it Paris?",
            "Paris. Or maybe Lyon.",
            "The answer is Paris. Wait, that's wrong.",
            "Answer: Paris\n\nActually, it's Lyon.",
        ],
    ),
    (
        "フランスの首都はどこですか？",
        "パリ",
        ["フランスの首都はパリです。", "答え：ﾊﾟﾘ", "リヨンではなくパリです。"],
        ["パリではなくリヨンです。", "パリかリヨンです。", "パリジャンです。"],
    ),
    ("日本の昔の都は？", "京都", ["京都です。", "京都市です。"], ["東京都です。"]),
    (
        "프랑스의 수도는 어디인가요?",
        "파리",
        ["정답은 파리입니다.", "프랑스의 수도는 **파리**예요."],
        ["파리가 아니라 리옹입니다.", "파리 또는 리옹입니다."],
    ),
    ("Which city has the Minster?", "York", ["It is in York."], ["New York", "It is New York."]),
    ("Which language is Linux in?", "C", ["It is written in C."], ["C++", "It is in C#."]),
    ("Which language is Qt in?", "C++", ["Qt is written in C++."], ["C", "C#"]),
    ("What was the verdict?", "not guilty", ["The verdict was not guilty."], ["Guilty."]),
    ("What was the verdict?", "guilty", ["Guilty."], ["The verdict was not guilty."]),
    ("Give the code.", "010", ["The code is 010."], ["10", "0100"]),
    ("Which version?", {"equals": "3.10"}, ["Version 3.10."], ["3.1", "3.10.2"]),
    (
        "Sort pear and fig, one a line.",
        "fig\npear",
        ["Fig\nPear", "Here they are:\n\n- fig\n- pear", "Sure.\n```\nfig\npear\n```\nDone."],
        ["pear\nfig", "fig\npear\nplum", "fig"],
    ),
    (
        PERCENT,
        "408",
        [
            "17% of 2,400 is 408.",
            "408 is 17% of 2,400.",
            "It costs $408, up from $350 last year",
            "408円です",
            "４０８",
            "408.00",
            "four hundred and eight",
            "10% is 240 and 7% is 168.\n#### 408",
            "10% is 240.\nA: 408",
            r"$2400 \times 0.17 = \boxed{408}$",
            "2400 × 0.17 = 408\n\nCheck: 408 / 2400 = 0.17",
            "The answer is 408. If you meant 18%, the answer is 432.",
            "The answer is 400. Wait, I made a mistake. It is 408.",
            "1. Take 10%: 240\n2. Take 7%: 168\n3. Add: 240 + 168 = 408",
            "答え：408",
            "정답: 408",
        ],
        [
            "Either 408 or 409",
            "407, 408, 409",
            "408\n409",
            "408-409",
            "Between 400 and 408.",
            "4080",
            "1,408",
            "-408",
            "408.5",
            "408 + 1",
            "It is not 408.",
            "It costs $350, down from $408 last year",
            "2400 × 0.17 = 408, so the answer is 409.",
            r"\boxed{408} or \boxed{409}",
            "It is 408. It could also be 409.",
            "The answer is 408. Scratch that.",
            "I got 408 at first.\nAnswer: unknown",
            "408か409です。",
        ],
    ),
    ("How many?", "12,000", ["1万2千", "1만 2천 개", "一万二千です", "12 thousand"], ["1万", "12"]),
    ("How many?", "1200", ["1,200", r"\boxed{1{,}200}", "1.2e3", "1.2 × 10³"], ["1.200", "200"]),
    (
        "What is the chance?",
        "3/4",
        [r"\frac{3}{4}", "75%", "0.75", "¾", "4分の3です", "3/4, or 75%", "6/8"],
        ["3", "4/3", "0.75%", "3/4 or 1/4"],
    ),
    ("What percent of 200 is 1?", "0.5", ["0.5%"], ["50%"]),
    ("What is the rate?", "17%", ["17 percent", "0.17", "17"], ["0.17%"]),
    ("What is 3 - 8?", "-5", ["−5", "3 - 8 = -5", "minus five"], ["5", "8 - 5"]),
    ("How long?", {"number": {"value": 408, "within": 0.5}}, ["408.5", "407.5"], ["408.51"]),
    ("How long?", {"number": {"value": 200, "within": "1%"}}, ["202"], ["203"]),
    ("How many legs has a cat?", ["4", "four"], ["A cat has four legs.", "4.0"], ["4 or 5", "14"]),
    (OPTIONS, {"choice": "B"}, PICKS_B, MISSES_B),
    (OPTIONS, "B", PICKS_B, MISSES_B),
    (OPTIONS, "Paris", ["B"], ["C"]),
    (OPTIONS, {"choice": "A"}, ["A", "A is right.", "A: Lyon"], ["A good choice is B"]),
    ("Pick the best.", "A", ["The answer is A."], ["A good choice is B", "It is a cat."]),
    (
        "Is 17 prime?",
        "yes",
        ["Yes, because it has no other divisors.", "**Yes**", "はい、素数です。", "네, 맞습니다."],
        ["No.", "Yes and no.", "Yes or no", "No, although some say yes.", "Yesterday"],
    ),
    ("Is 18 prime?", "no", ["No, it is even."], ["Yes. It has no divisors.", "No one knows."]),
    (
        "Is it positive, negative or neutral? I loved it.",
        "positive",
        ["The sentiment is positive.", "Positive, not negative."],
        ["It is neutral, with a positive touch.", "positive or neutral"],
    ),
    (
        "What day is 14 days after 20 February 2024?",
        "2024-03-05",
        [
            "March 5, 2024",
            "It is **5 March 2024**.",
            "2024年3月5日です。",
            "3월 5일입니다.",
            "2024/3/5",
        ],
        ["March 5, 2023", "May 3, 2024", "March 5 or March 6", "03/05/2024", "20 February 2024"],
    ),
    ("Put March 5, 2024 in ISO format.", "2024-03-05", ["2024-03-05"], ["March 5, 2024"]),
    ("Use this information. When was it sent?", "2024-03-05", ["March 5, 2024"], ["March 6, 2024"]),
    (
        "When does it end?",
        "15:30",
        ["At 3:30 p.m.", "午後3時半です。", "15시 30분에 끝납니다.", "15:30:00"],
        ["3:30 AM", "3:30", "15:30:20", "15時間30分"],
    ),
    ("What is 100 minus 37?", "63", ["So, 63 is the difference between 100 and 37."], ["-37"]),
    (
        "Is a whale a mammal or a fish?",
        "mammal",
        ["Whales are mammals, not fish.", "It is a mammal. Overall, whales are large and clever."],
        ["A whale is a reptile, although it looks like a mammal.", "Whales are fish."],
    ),
    (
        "Is ice cold?",
        "yes",
        ["Ice is indeed very cold."],
        ["Ice is indeed not cold.", "Ice melts."],
    ),
    ("Was ist 1/2?", "0,5", ["0,5", "0.5", "Es ist 0,5."], ["5", "0"]),
    ("Was ist 1/2?", "0.5", ["0,5"], ["1,5"]),
    ("Which two?", "1,2", ["1, 2"], ["1, 3"]),
    (
        "What does a year cost?",
        "489.60",
        ["576 - 86.40 = **$489.60**\n\nThat works out to $40.80 a month."],
        ["576 - 86.40 = **$489.60**\n\nWith tax, 489.60 + 10 = $499.60."],
    ),
    (
        '담당자를 추출하세요. "박서준 팀장의 요청으로 한지우 매니저가 담당합니다."',
        "한지우",
        ["담당자는 한지우 매니저입니다."],
        ["담당자는 박서준 팀장이며, 한지우 매니저가 요청했습니다."],
    ),
    (
        "「返品」「配送」「支払い」のいずれかに分類してください。「靴を送り返したいです。」",
        "返品",
        ["分類：返品\n理由：配送の問題ではありません。"],
        ["返品にも関係しますが、分類は「配送」です。"],
    ),
    (
        "Label it bug, feature request or question: Please add PDF.",
        "feature request",
        ["Category: Feature request\nReason: It is not a bug."],
        ["Question. It looks a bit like a feature request."],
    ),
]


@pytest.mark.parametrize(("prompt", "check", "good", "bad"), TABLE)
def test_replies(prompt: str, check: Any, good: list[str], bad: list[str]) -> None:
    assert [reply for reply in good if not grade(check, prompt, reply).passed] == []
    assert [reply for reply in bad if grade(check, prompt, reply).passed] == []


@pytest.mark.parametrize(
    ("check", "reply", "expected", "found", "is_mentioned"),
    [
        ("408", "First 408. Answer: 409", "408", '"Answer: 409"', True),
        ("408", "408 or 409", "408", 'more than one answer in "408 or 409"', True),
        ("408", "It is 4080.", "408", '"It is 4080."', False),
        ("408", "Who knows.", "408", 'no answer in "Who knows."', False),
        ("Paris", "Not Paris but Lyon", '"Paris"', '"Not Paris but Lyon"', True),
        ({"choice": "A"}, "C is a fine one.", "A", '"C is a fine one."', False),
        ("A", "C is a fine one.", '"A"', '"C is a fine one."', False),
    ],
)
def test_a_failure_says_why(
    check: Any, reply: str, expected: str, found: str, is_mentioned: bool
) -> None:
    assert grade(check, "Which?", reply) == Outcome(False, expected, found, is_mentioned)


def test_a_yes_or_no_that_is_only_implied_is_listed() -> None:
    outcome = grade(
        "no", "Is the Moon larger than the Earth?", "The Moon is smaller than the Earth."
    )
    assert not outcome.passed and outcome.is_mentioned


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (
            "number",
            ["408", " 1,200 ", "3/4", "１２", "-0.5", "17%", "$5", "1e-3", "0", "-$5", "1万"],
        ),
        (
            "equals",
            ["010", "2024-01-05", "1/2/2024", "1:30", "1.2.3", "four", "5 kg", "1,2", "1/0"],
        ),
    ],
)
def test_answer_is_short_for(kind: str, values: list[str]) -> None:
    assert [final_answer.answer_check([each]) for each in values] == [{kind: [x]} for x in values]


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("number", [408, "408", 408.0, " ４０８ ", "$408", [408], {"value": 408, "within": 0}]),
        ("number", [1e-3, "0.001", "1/1000"]),
        ("number", ["1/3", "2/6"]),
        ("number", [1e300, "1e300"]),
        ("number", [{"value": "17%", "within": 0.5}]),
        ("choice", ["B", "b", "(B)", "Ｂ."]),
        ("equals", [True, "true", [" true "]]),
    ],
)
def test_spellings_dump_alike_and_load_again(kind: str, spellings: list[Any]) -> None:
    first, *rest = (Spec.model_validate({kind: each}) for each in spellings)
    dumped = first.model_dump(mode="json", exclude_defaults=True)
    assert all(each.model_dump(mode="json", exclude_defaults=True) == dumped for each in rest)
    assert Spec.model_validate(dumped) == first


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ({"number": "many"}, "number (item 1): 'many' is not a number. Write it like 408"),
        ({"number": True}, "is not a number"),
        ({"number": float("nan")}, "is not a number"),
        ({"number": []}, "number must have 1 or more items"),
        ({"number": {"value": 1, "within": -1}}, "number (item 1).within: is below zero"),
        ({"number": {"value": 1, "witin": 1}}, "Did you mean within?"),
        ({"choice": "the second"}, "is not the label of an option"),
        ({"equals": " "}, "is empty"),
    ],
)
def test_errors(check: dict[str, Any], message: str) -> None:
    with pytest.raises(ValidationError) as caught:
        Spec.model_validate(check)
    assert message in explain(caught.value, Spec)[0]


def test_the_key_passes_while_echoes_and_lists_fail() -> None:
    chance = random.Random(1)
    prompts = [prompt for prompt, *_ in TABLE]
    checks = [check for _, check, *_ in TABLE]
    hints = ["", "Hint: it is {}.\n", "Example\nAnswer: {}\n\n", "Is it {} or not? ", "**{}**. "]
    for _ in range(150):
        check = chance.choice(checks)
        kind, spec = part(check)
        key = final_answer.key_reply(kind, spec)
        prompt = chance.choice(hints).format(key) + chance.choice(prompts)
        everything = final_answer.every_option(prompt, [(kind, spec), ("contains", ["x"])])
        assert grade(check, prompt, key).passed, (check, prompt)
        assert not grade(check, prompt, prompt).passed, (check, prompt)
        assert not grade(check, prompt, everything).passed, (check, prompt, everything)


def test_every_option_lists_what_the_prompt_offers() -> None:
    assert "D) Lille" in final_answer.every_option(OPTIONS, [])
    assert "red or green or blue" in final_answer.every_option("Is it red, green or blue?", [])


@pytest.mark.parametrize(
    "piece", ["{", "9", "1 ", "\\boxed{", "**B ", "Paris, ", "not ", "一", "\n"]
)
def test_a_huge_reply_is_read_without_a_fault(piece: str) -> None:
    reply = piece * (1_000_000 // len(piece))
    for check in ("408", "Lyon", {"choice": "C"}):
        assert not grade(check, CAPITAL, reply).passed
