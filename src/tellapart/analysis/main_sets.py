"""The result sets that make up the user's benchmark, without one-off trials of an option."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tellapart.analysis.result_set import Listing, ResultSet


def main_sets(result_sets: Sequence[ResultSet]) -> list[ResultSet]:
    """Given the most recent first. They come back in order of suite and source.

    Of the setups that share a file of cases, those stay that two models played or, failing that,
    the one with the most. Where any model played a suite, the sets without one go.
    """
    current = [each for each in result_sets if not each.is_past]
    with_models = {each.setup.suite for each in current if count_models(each)}
    kept: list[ResultSet] = []
    sources = set()
    for each in sorted(current, key=lambda each: -count_models(each)):
        suite, models = each.setup.suite, count_models(each)
        is_first = (suite, each.source) not in sources
        if models > 1 or (is_first and (models or suite not in with_models)):
            kept.append(each)
        sources.add((suite, each.source))
    return sorted(kept, key=place_of)


def place_of(result_set: ResultSet) -> tuple[str, str, str]:
    """The order in which sets get their `titles`, the same in every command."""
    return result_set.setup.suite, result_set.source, result_set.setup.play_key


def count_models(result_set: ResultSet) -> int:
    return sum(info.is_model for info in result_set.players.values())


def titles(result_sets: Sequence[ResultSet]) -> list[str]:
    """The suite's name, with a number if it has several sets."""
    totals = Counter(each.setup.suite for each in result_sets)
    seen: Counter[str] = Counter()
    found = []
    for suite in (each.setup.suite for each in result_sets):
        seen[suite] += 1
        found.append(f"{suite} {seen[suite]}" if totals[suite] > 1 else suite)
    return found


def listings(result_sets: Sequence[ResultSet]) -> list[Listing]:
    """Those that they were given, if they were. Main sets have the titles of `run all`."""
    if len(given := [each.listing for each in result_sets if each.listing]) == len(result_sets):
        return given
    mains = main_sets(result_sets)
    main = dict(zip(map(id, mains), titles(mains), strict=True))

    def order_of(index: int) -> tuple[object, ...]:
        each = result_sets[index]
        return each.setup.suite, each.is_past, id(each) not in main, place_of(each)

    order = sorted(range(len(result_sets)), key=order_of)
    named = titles([result_sets[index] for index in order])
    found = {}
    for place, (index, title) in enumerate(zip(order, named, strict=True)):
        key, suite = id(result_sets[index]), result_sets[index].setup.suite
        found[index] = Listing(main.get(key, title), place, key in main, title != suite)
    return [found[index] for index in range(len(result_sets))]


def with_listings(result_sets: Sequence[ResultSet]) -> list[ResultSet]:
    pairs = zip(result_sets, listings(result_sets), strict=True)
    return [replace(each, listing=listing) for each, listing in pairs]


def conditions(result_set: ResultSet) -> str:
    """Such as "cases/mine, host gpt, max_turns=20": what sets it apart within its suite."""
    roles = (f"{role} {info.name}" for role, info in result_set.roles_at_work.items())
    options = (f"{name}={value}" for name, value in result_set.setup.options.items())
    said = [each for each in (*roles, *options) if each not in result_set.source]
    return ", ".join(filter(None, [result_set.source, *said]))
