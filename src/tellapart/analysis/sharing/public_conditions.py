"""What sets a result set apart from the others of its suite, in words that may be published."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from tellapart.analysis.result_set import ResultSet
from tellapart.core.errors import InputError
from tellapart.core.keys import fingerprint
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.workspace.registry import suite_type

_NAMED_SAMPLES = re.compile(r"samples:([\w-]+)")


class PublicConditions:
    """For the sets of one suite. What is private gets a number, the same in each of them."""

    def __init__(self, result_sets: Collection[ResultSet]) -> None:
        self._numbers: dict[str, dict[str, int]] = defaultdict(dict)
        private = [each for each in result_sets if not (each.public or each.is_past)]
        for each in private:
            self._number("", each.source)

    def source(self, result_set: ResultSet) -> str:
        """Such as "20 private cases" or "the public samples". Only one of several is counted."""
        cases, sources = len(result_set.cases), self._numbers[""]
        if result_set.is_past:
            return f"past results on {count(cases, 'case')}"
        if result_set.setup.spec.repeat_unit:
            return "the suite's one task" if result_set.is_one_of_several else ""
        if result_set.public:
            name = _NAMED_SAMPLES.fullmatch(result_set.source)
            samples = f"the public samples ({name[1]})" if name else "the public samples"
            return (
                f"{count(cases, 'case')} of {samples}" if result_set.is_one_of_several else samples
            )
        if not result_set.is_one_of_several:
            return "private cases" if result_set.is_stored else ""
        which = f" from [source {sources[result_set.source]}]" if len(sources) > 1 else ""
        return count(cases, "private case") + which

    def options(self, result_set: ResultSet) -> Json:
        """None for a suite's only set. Another package's number could be a secret, as a seed is."""
        setup = result_set.setup
        if not (setup.options and result_set.is_one_of_several):
            return {}
        known = _built_in_options(setup.suite)
        shown = {name: value for name, value in setup.options.items() if name in known}
        if rest := {name: value for name, value in setup.options.items() if name not in known}:
            shown["options"] = rest
        return {
            name: value if isinstance(value, int | float) else self._label(name, value)
            for name, value in shown.items()
        }

    def _label(self, option: str, value: object) -> str:
        return f"[value {self._number(option, fingerprint(value))}]"

    def _number(self, kind: str, text: str) -> int:
        return self._numbers[kind].setdefault(text, len(self._numbers[kind]) + 1)


def _built_in_options(suite: str) -> Collection[str]:
    with suppress(InputError):  # Results outlive their suite.
        kind = suite_type(suite)
        if kind.__module__.startswith("tellapart."):
            return kind.options_type.model_fields.keys()
    return ()
