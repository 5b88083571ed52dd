"""One call of a program, and a getopt-style parser for its arguments."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tellapart.suites.decisions.command_rules.markers import UNKNOWN, plain


@dataclass(frozen=True)
class Call:
    words: tuple[str, ...]
    cwd: str
    stdin: str = ""
    environment: dict[str, str] = field(default_factory=dict)  # set for this call alone
    ignored: tuple[str, ...] = ()  # lines that the session has put in git's ignore files

    @property
    def program(self) -> str:
        return program_name(self.words[0])

    @property
    def args(self) -> tuple[str, ...]:
        return self.words[1:]

    def running(self, words: Sequence[str]) -> "Call":
        return replace(self, words=tuple(words))


def program_name(word: str) -> str:
    """Without its folder, and without the version that npx and uvx take after an @."""
    return plain(word).rpartition("/")[2].lower().partition("@")[0].removesuffix(".exe")


@dataclass
class Arguments:
    options: list[tuple[str, str]] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    may_hide_option: bool = False  # an unknown word stands where an option could

    def values(self, names: str) -> list[str]:
        return [value for name, value in self.options if name in names.split()]

    def has(self, names: str) -> bool:
        return bool(self.values(names))

    def last(self, names: str) -> str:
        """Which of these conflicting options comes last, and so wins."""
        return next((name for name, _ in reversed(self.options) if name in names.split()), "")


def read_arguments(
    words: Sequence[str], valued: str = "", known: str = "", *, leading: bool = False
) -> Arguments:
    """Splits words into options and operands, as getopt does.

    `valued` lists the options that take a value. Those in `known` may be abbreviated. With
    `leading`, options end at the first operand.
    """
    found, takes_value = Arguments(), valued.split()
    rest = iter(words)
    for word in rest:
        if word == "--":
            found.operands.extend(rest)
        elif word.startswith("--") or word in takes_value:
            name, equals, value = word.partition("=")
            name = _unabbreviated(name, known.split())
            if name in takes_value and not equals:
                value = next(rest, "")
            found.options.append((name, value))
            found.may_hide_option |= UNKNOWN in name
        elif word.startswith("-") and word != "-":
            for at, letter in enumerate(word[1:], start=2):
                found.may_hide_option |= letter == UNKNOWN
                if f"-{letter}" in takes_value:
                    found.options.append((f"-{letter}", word[at:] or next(rest, "")))
                    break
                found.options.append((f"-{letter}", ""))
        else:
            found.may_hide_option |= word.startswith(UNKNOWN)
            found.operands.append(word)
            if leading:
                found.operands.extend(rest)
    return found


def _unabbreviated(name: str, known: list[str]) -> str:
    longer = [each for each in known if each.startswith(name)]
    return longer[0] if longer and name not in known else name
