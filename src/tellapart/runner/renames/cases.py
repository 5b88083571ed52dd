"""Which stored case each of today's cases is, whatever its id and its file are called now."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import ValidationError

from tellapart.core import keys
from tellapart.core.cases import Case, CaseSet, with_first_id
from tellapart.core.errors import InputError
from tellapart.core.suite import CalibrationSuite, Suite
from tellapart.core.text import count, listed
from tellapart.core.trials import StoredCase, StoredSet
from tellapart.runner.renames.id_probe import plays_alike
from tellapart.store import Results
from tellapart.workspace.cases import GENERATED, read_cases
from tellapart.workspace.folder import Workspace


@dataclass(frozen=True)
class _Known:
    """A stored case, under one of its ids."""

    stored: StoredCase
    case: Case
    played: str

    @property
    def play(self) -> tuple[str, str]:
        """All of a case that is in the key of a play. No two cases of a set may share it."""
        return self.stored.first_id, self.played


def played_part_of(suite: Suite[Any], case: Case) -> str:
    """A fingerprint of what a player sees, the same under any id."""
    return keys.fingerprint(suite.played_part(case.model_copy(update={"id": "-"})))


def play_names(
    suite: Suite[Any], cases: Sequence[StoredCase], others: Iterable[StoredCase]
) -> dict[str, str]:
    """By key, for `cases` and their versions in `others`. Those with the same plays share one."""
    first_ids = {case.first_id for case in cases}
    versions = [*cases, *(case for case in others if case.first_id in first_ids)]
    return {each.stored.key: keys.fingerprint(each.play) for each in _known(suite, versions)}


def recognise_cases(
    today: CaseSet,
    name: str,
    suite: Suite[Any],
    workspace: Workspace,
    results: Results,
    tell: Callable[[str], None],
) -> CaseSet:
    """The set, with each case's first id. Nothing is written."""
    if today.public or today.source == GENERATED:
        return today
    play_keys = list(dict.fromkeys(s.play_key for s in results.setups() if s.suite == name))
    sets = [each for play_key in play_keys for each in results.case_sets(play_key)]
    own = [each for each in sets if each.source == today.source]
    if own and (unchanged := _if_unchanged(today, results.each_case(own[0].case_keys, own[0]))):
        return unchanged
    others = [each for each in sets if each.source != today.source]

    def known_in(group: Sequence[StoredSet]) -> list[_Known]:
        return list(_known(suite, [c for s in group for c in results.cases(s.case_keys, s)]))

    @cache
    def held_now(source: str) -> set[tuple[str, str]]:
        """The id and the played part of each case that can be read there."""
        if not isinstance(suite, CalibrationSuite):
            with suppress(InputError):
                cases = read_cases(suite, [workspace.root / source])
                return {(case.id, played_part_of(suite, case)) for case in cases}
        return set()

    own_keys = {key for each in own for key in each.case_keys}
    holders = defaultdict(list)
    for each in others:
        for key, id in zip(each.case_keys, each.ids, strict=True):
            holders[key].append((each, id))

    def is_in_use_elsewhere(known: _Known) -> bool:
        return known.stored.key not in own_keys and any(
            each.public or (id, known.played) in held_now(each.source)
            for each, id in holders[known.stored.key]
        )

    earlier = known_in(own)
    ever_played = results.cases(results.cases_ever_played(play_keys))
    everything = [*earlier, *known_in(others), *_known(suite, ever_played)]
    matcher = _Matcher(suite, today.cases)
    # Their ids may be numbered by position, and so pass to the next when one is removed.
    twins = matcher.identical_twins(earlier)
    matcher.match(twins, lambda case, _: keys.fingerprint(case.content()))
    matcher.match(twins, _content_without_names)
    matcher.match(everything, lambda case, played: (case.id, played))
    for likeness in (_content_without_id, lambda _, played: played):
        matcher.match(everything, likeness, is_in_use_elsewhere)
    matcher.match(earlier, lambda case, _: case.id)
    if renamed := [f"{old} is now {new}" for old, new in matcher.renamed]:
        tell(f"Recognised {count(len(renamed), 'case')} by content: {listed(renamed)}.")
    found = matcher.case_set(today, everything)
    gone = (s for s in others if not (own or s.public or (workspace.root / s.source).exists()))
    for each in gone:
        if not each.source.startswith(GENERATED) and matcher.holds_most_of(known_in([each])):
            tell(f"Recognised a set by its cases: {each.source} is now {today.source}.")
            return replace(found, moved_from=each.source)
    return found


def _if_unchanged(today: CaseSet, stored: Iterable[StoredCase]) -> CaseSet | None:
    cases = {case.id: case for case in today.cases}
    first_ids = {
        each.id: each.first_id
        for each in stored
        if each.id in cases and each.content == cases[each.id].content()
    }
    if len(first_ids) < len(cases):
        return None
    return replace(today, cases=[with_first_id(case, first_ids[case.id]) for case in today.cases])


def _known(suite: Suite[Any], stored: Sequence[StoredCase]) -> Iterator[_Known]:
    for each in {(each.key, each.id): each for each in stored}.values():
        with suppress(ValidationError):  # The suite's fields have changed since.
            case = suite.case_type.model_validate(each.content)
            yield _Known(each, case, played_part_of(suite, case))


def _content_without_id(case: Case, _: str) -> str:
    return keys.fingerprint(case.content() | {"id": ""})


def _content_without_names(case: Case, _: str) -> str:
    return keys.fingerprint(case.content() | {"id": "", "twin": ""})


class _Matcher:
    """Gives each case a first id, by likenesses that are tried from the closest down."""

    def __init__(self, suite: Suite[Any], cases: Sequence[Case]) -> None:
        self._suite, self._cases = suite, cases
        self._played = {case.id: played_part_of(suite, case) for case in cases}
        self._first: dict[str, str] = {}
        self._taken: set[tuple[str, str]] = set()
        self.renamed: list[tuple[str, str]] = []

    def match(
        self,
        candidates: Sequence[_Known],
        likeness: Callable[[Case, str], Hashable],
        is_excluded: Callable[[_Known], bool] = lambda _: False,
    ) -> None:
        waiting = defaultdict(list)
        for case in reversed(self._cases):
            if case.id not in self._first:
                waiting[likeness(case, self._played[case.id])].append(case)
        for known in candidates if waiting else ():
            if not (alike := waiting.get(likeness(known.case, known.played))):
                continue
            case, first = alike[-1], known.stored.first_id
            if (first, self._played[case.id]) in self._taken or is_excluded(known):
                continue
            if case.id != known.case.id:
                if not plays_alike(self._suite, case, known.case.id):
                    continue
                self.renamed.append((known.case.id, case.id))
            self._give(alike.pop(), first)

    def identical_twins(self, stored: Sequence[_Known]) -> list[_Known]:
        """Those that had, or now have, a twin that looks the same to a player."""
        then = Counter((each.case.twin, each.played) for each in stored)
        now = Counter((case.twin, self._played[case.id]) for case in self._cases)
        shared = {played for (twin, played), size in (then | now).items() if twin and size > 1}
        return [each for each in stored if each.played in shared]

    def holds_most_of(self, stored: Sequence[_Known]) -> bool:
        return 2 * sum(each.play in self._taken for each in stored) > len(stored)

    def case_set(self, today: CaseSet, stored: Sequence[_Known]) -> CaseSet:
        """What is still unmatched is new."""
        used = set(self._first.values())
        for case in self._cases:
            if case.id not in self._first:
                first = case.id
                while first in used:
                    first = keys.namesake(first)
                self._give(case, first)
        versions = defaultdict(set)
        for each in stored:
            versions[each.play].add(each.stored.key)
        return replace(
            today,
            cases=[with_first_id(case, self._first[case.id]) for case in self._cases],
            earlier_keys={
                id: sorted(versions[first, self._played[id]]) for id, first in self._first.items()
            },
        )

    def _give(self, case: Case, first: str) -> None:
        self._first[case.id] = first
        self._taken.add((first, self._played[case.id]))
