"""The host, who knows the solution and answers in one word."""

import re
import unicodedata

from tellapart.plugin import Message, Player, Reply, failure_of, final_text
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.prompting import question_message, read_prompt

PROMPT = read_prompt("host")
_SPELLINGS: dict[Verdict, str] = {
    "yes": "yes はい イエス 예 네 是 是的 sí oui ja",
    "no": "no いいえ ノー 아니요 아니오 아뇨 아닙니다 否 不是 non nein",
    "irrelevant": "irrelevant notrelevant 無関係 無関係です 関係ない 関係ありません 関係なし "
    "무관 무관함 무관합니다 상관없음 상관없습니다 관계없음 관계없습니다 관련없음 无关 無關",
}
_VERDICTS = {word: verdict for verdict, words in _SPELLINGS.items() for word in words.split()}
# In characters, with any label and markup. Unicode normalisation is quadratic in a run of accents.
_MAX_VERDICT_LENGTH = 1000
_LABEL = re.compile(r"^\W*(?:answer|verdict|host|回答|答え|답변|답)\W*:")


def opening(puzzle: Puzzle) -> list[Message]:
    return [Message("system", PROMPT.format(story=puzzle.story, solution=puzzle.solution))]


def read_verdict(reply: Reply) -> Verdict | None:
    """The verdict, if it is the whole reply. A "yes" or "no" inside prose is ambiguous."""
    text = final_text(reply.text)
    if failure_of(reply) or len(text) > _MAX_VERDICT_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", text).casefold()
    return _VERDICTS.get("".join(filter(str.isalnum, _LABEL.sub("", text))))


class Host:
    def __init__(self, puzzle: Puzzle, player: Player) -> None:
        self._player, self._messages = player, opening(puzzle)

    async def answer(self, question: str) -> Verdict:
        self._messages.append(question_message(question))
        reply = await self._player.ask(self._messages, cache=True, readable=read_verdict)
        verdict = read_verdict(reply)
        assert verdict
        self._messages.append(Message("assistant", verdict))
        return verdict
