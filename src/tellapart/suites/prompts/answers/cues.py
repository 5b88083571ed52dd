"""The wording that shows what a sentence does, in English, Japanese and Korean."""

from tellapart.suites.prompts.answers.markup import pattern

# It announces the answer.
_NAME = r"(?:(?<!long )(?<!wrong )\banswer|答え?|正解|結論|정답|답변?|결론)"
LABEL = pattern(
    rf"{_NAME}[\"】\]]? ?:|^\W*(?:the )?(?:final |correct |最終的?な?|최종 )?{_NAME}$"
    r"|【(?:答え?|[回解]答|正解)】|^#### (?=[-$]?\d[^a-z]*$)"
)
SHORT_LABEL = pattern(r"A: (?=[-$]?\.?\d)")
ANSWER_IS = pattern(
    r"(?<!wrong )(?<!incorrect )\b(?:answer|(?:correct|right|best) (?:option|choice|one))"
    r"(?: (?:to|for) [^,:]{1,60}?)? (?:is|(?:would|should|must|will) be)\b"
    r"(?! (?:correct|right|helpful|based|rounded|the same|that|simple|clear|to)\b)"
    r"|\bI(?:'d|'ll| would| will)? (?:choose|pick|go with)\b"
    r"|(?:答え?|(?<!不)正解|[回解]答)は|(?<!\w)(?:정답|답)은"
)
IS_THE_ANSWER = pattern(
    r"\bis (?:the )?(?:(?:correct|right|best|final) (?:answer|option|choice)|answer|correct\W*$)"
    r"|[-–—:(] ?correct\b|[✓✔✅]|が正解|が正しい|[이가] 정답"
)
CONCLUSION = pattern(
    r"\W*(?:so|therefore|thus|hence|in (?:total|all|conclusion|short|summary)|overall|altogether"
    r"|total|result|that (?:makes|gives|leaves|comes to)"
    r"|よって|したがって|従って|つまり|ゆえに|合計|따라서|그러므로|그래서|결국|즉)(?![a-z])"
)

# It gives no answer, takes one back, or adds another.
NO_ANSWER = pattern(
    r"\b(?:(?:cannot|can't) be (?:determined|answered)|(?:not enough|insufficient) information"
    r"|I (?:don't|do not|can't|cannot) (?:know|tell|say|answer)|I'm not sure"
    r"|none of (?:the|these)|it depends|unknown\W*$)"
    r"|[分わ]かりません|모르겠|알 수 없"
)
WITHDRAWAL = pattern(
    r"\b(?:scratch that|I take (?:that|it) back|I was wrong|I made (?:a mistake|an error)"
    r"|(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right|not correct)(?=[,.!:;]| ?[-—]|$)"
    r"|my mistake|wait,? no\b|no,? wait|correction:)"
    r"|撤回します|間違えました|訂正(?:します|:)|정정(?:합니다|:)"
)
SECOND_THOUGHT = pattern(
    r"\W*(?:(?:but|oh|hmm|no)\W+)*(?:actually|wait|sorry|oops|I mean"
    r"|on (?:second thought|reflection)|いや|やはり|아니[, ]|잠깐)"
)
OTHERWISE = pattern(
    r"\W*(?:or\b|alternatively|maybe|perhaps|possibly|あるいは|または|もしくは|또는|아니면|혹은)"
    r"|.{0,40}(?:\b(?:could|might|may) (?:also |well )?be\b|かもしれ|可能性も|수도 있)"
)
FIELD = pattern(r"\A\w+: ?")
LIST_ITEM = pattern(r" ?(?:[-*•・] ?|\(?\w{1,2}[.):] )")

# It is about something else than the answer.
_OPENING = r"\W*(?:(?:but|however|and|so|now|just),? )?"
CONDITION = pattern(rf"{_OPENING}(?:(?:if|had|unless|otherwise)\b|もし|만약)")
SUPPOSITION = pattern(r"\b(?:you|would|instead|meant)\b|もし|만약")
DIGRESSION = pattern(
    rf"{_OPENING}(?:(?:note|by the way|fun fact|for (?:comparison|reference|context|example)"
    r"|let me know|feel free|(?:I )?hope)\b|ちなみに|なお|参考|참고로)|\([^()]*\)?\.?$"
    r"|\W*(?:reason|理由|이유) ?:"
)
CHECK = pattern(
    r"\W*(?:(?:let's|let me|to|we can|you can|quick|sanity|as a|double)[ -])*"
    r"(?:check|verif|confirm|plugging|検算|確認|검산|확인)"
)
STEP = pattern(
    r"\W*(?:first|let\b|to (?:find|solve|calculate|determine)|we (?:need|know)|まず|먼저"
    r"|after \w+ing\b|\w+ \d\d?: )|\||.{0,40}\b(?:starts? with|(?:has|are) (?:several|many))\b"
)
CALCULATION = pattern(r"[=≈]|\d ?[-+*/×÷x] ?\$?\d+\D{1,12}\d")
