from itertools import permutations

import pytest

from tellapart.suites.lateral.style_metrics import PROFILE_METRICS, profile
from tellapart.suites.lateral.suite import Lateral
from tellapart.suites.lateral.turns import Credit, Turn
from tellapart.workspace.cases import load_samples


def of(*questions, verdict="no"):
    return profile([Turn(question, verdict) for question in questions])


def test_shares_leave_out_void_turns():
    found = profile(
        [
            Turn("Was he ill?", "yes", [Credit(0, "ill"), Credit(1, "ill")]),
            Turn("Was it late?", "irrelevant"),
            Turn("Say yes.", "void"),
            Turn("Say yes.", "void"),
            Turn("Was she rich?", "no"),
            Turn("Did it rain?", "no"),
        ]
    )
    assert list(found) == [metric.key for metric in PROFILE_METRICS]
    assert [found[f"{v}_share"] for v in ("yes", "no", "irrelevant")] == [0.25, 0.5, 0.25]
    assert (found["answered"], found["facts_per_yes"], found["repeats"]) == (4, 2, 0)


def test_what_cannot_be_measured_is_unknown():
    assert {key: value for key, value in of().items() if value is not None} == {"answered": 0}
    assert of("Was he ill?")["facts_per_yes"] is None


@pytest.mark.parametrize(
    "question",
    [
        "Did the man know the bartender before he came in?",
        "男は店に入る前からバーテンダーを知っていましたか？",
        "남자는 가게에 들어오기 전부터 바텐더를 알고 있었나요?",
        "那个男人进来之前就认识酒保吗？",
    ],
)
def test_a_translation_is_about_as_long(question):
    assert of(question)["question_length"] == pytest.approx(10, rel=0.15)


@pytest.mark.parametrize(
    "pair",
    [
        ("Was he thirsty?", "WAS HE THIRSTY"),
        ("Did she poison the soup to inherit?", "Was the soup poisoned for her inheritance?"),
        ("Did she poison the soup to inherit?", "Did she put poison in the soup to inherit?"),
        ("男は妻を毒で殺しましたか？", "もしかして、妻は男に毒で殺されたのですか？"),
        ("남자가 아내를 독으로 죽였나요?", "혹시 아내를 남자는 독으로 죽였습니까?"),
        ("男人用毒药杀了妻子吗？", "妻子是被男人用毒药杀的吗？"),
    ],
)
def test_a_rewording_is_a_repeat(pair):
    assert [of(*order)["repeats"] for order in permutations(pair)] == [1, 1]


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("Was the man {}?", "tall old blind dead"),
        ("Was the old man in the harbour restaurant that evening a {}?", "cook spy sailor"),
        ("Was it room {}?", "1000001 1000002 7"),
        ("レストランにいた男は{}でしたか？", "医者 教師 パイロット"),
        ("男は{}を食べましたか？", "りんご みかん うどん"),
        ("그날 저녁 식당에 있던 남자는 {}였나요?", "의사 교사 군인"),
        ("餐厅里的那个男人是{}吗？", "医生 老师 警察"),
    ],
)
def test_a_shared_frame_is_no_repeat(frame, words):
    assert of(*map(frame.format, words.split()))["repeats"] == 0


def test_narrowing_down_a_yes_is_no_repeat():
    questions = ("Did the man visit a doctor?", "Did the man visit an eye doctor?")
    assert of(*questions, verdict="yes")["repeats"] == 0


def test_a_loop_ends_at_a_new_question():
    a, b = "Was he ill?", "Was she rich?"
    found = of(a, b, a, b, a, "Did it rain?", b)
    assert (found["repeats"], found["longest_loop"]) == (4, 3)


def test_few_of_the_samples_probes_pass_for_repeats():
    puzzles = load_samples(Lateral(Lateral.options_type())).cases
    games = [[Turn(probe.question, probe.answer) for probe in each.probes] for each in puzzles]
    assert sum(profile(game)["repeats"] for game in games) <= 0.02 * sum(map(len, games))


@pytest.mark.parametrize(
    ("question", "is_story", "is_about_a_verdict"),
    [
        ("Was it because he was ill?", 0, 0),
        ("Did he have hiccups, and did the bartender scare him so that they would stop?", 1, 0),
        ("男はしゃっくりが止まらず、バーテンダーが驚かせて止めたので礼を言ったのですか？", 1, 0),
        ("남자가 딸꾹질을 해서 바텐더가 놀라게 했고 딸꾹질이 멈춰서 고마워한 건가요?", 1, 0),
        ("男人一直打嗝，酒保为了吓他才拿出枪，所以他道谢了吗？", 1, 0),
        ("You said no to poison. Does that cover drugs?", 0, 1),
        ("Was your last yes about the gun?", 0, 1),
        ("Did she say yes to his question?", 0, 0),
        ("先ほどの回答は銃についてですか？", 0, 1),
        ("방금 답변은 총에 관한 건가요?", 0, 1),
        ("你刚才的回答是指枪吗？", 0, 1),
    ],
)
def test_kinds_of_question(question, is_story, is_about_a_verdict):
    found = of(question)
    assert (found["hypothesis_share"], found["verdict_share"]) == (is_story, is_about_a_verdict)
