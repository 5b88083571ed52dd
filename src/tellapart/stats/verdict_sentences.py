"""Each verdict as one plain sentence."""

from typing import NamedTuple

from tellapart.core.text import count
from tellapart.stats.comparison import Comparison
from tellapart.stats.scale import Scale


class MoreGrades(NamedTuple):
    """How many more of the user's grades, for each player."""

    needed: int | None
    """To settle a verdict. None if all that are left would not."""
    left: int


def describe(
    a: str,
    b: str,
    comparison: Comparison,
    scale: Scale,
    cases: int,
    more_cases: int | None,
    grades: MoreGrades | None = None,
) -> str:
    if not cases:
        return f"{a} and {b} have no cases in common, so they cannot be compared."
    on_cases = f"on {count(cases, scale.unit)}"
    # From here on, a positive lead is good for a, whichever way the scale runs.
    sign = 1 if scale.higher_is_better else -1
    least, most = sorted([sign * comparison.low, sign * comparison.high])
    lead_range = f"anywhere from {_lead(least, scale)} to {_lead(most, scale)}"

    match comparison.verdict:
        case "better" | "worse":
            smallest, largest = sorted([abs(least), abs(most)])
            return (
                f"{a} is {comparison.verdict} than {b} {on_cases}, "
                f"by between {scale.show_gap(smallest)} and {scale.show_gap(largest)}."
            )
        case "same":
            margin = scale.show_gap(scale.same_within)
            return f"{a} and {b} are the same to within {margin} {on_cases}."
        case "unclear" if cases == 1 and scale.unit != "case":
            return f"Cannot tell {a} from {b} {on_cases} each."
        case "unclear":
            return (
                f"Cannot tell {a} from {b} {on_cases}: "
                f"{a} could be {lead_range}, and {forecast(more_cases, scale.unit, grades)}."
            )
        case "incomplete":
            return (
                f"{a} against {b} is incomplete: once the missing results are in, "
                f"{a} could finish {lead_range} {on_cases}."
            )


def _lead(lead: float, scale: Scale) -> str:
    if lead == 0:
        return "level"
    return f"{scale.show_gap(abs(lead))} {'ahead' if lead > 0 else 'behind'}"


def forecast(more_cases: int | None, unit: str, grades: MoreGrades | None) -> str:
    """What might settle an unclear verdict, as a clause."""
    if grades and grades.needed:
        return f"about {count(grades.needed, 'more grade')} a player might tell"
    if more_cases is None:
        clause = f"even millions more {unit}s might not tell"
    else:
        graded = ", all graded," if grades else ""
        clause = f"about {count(more_cases, f'more {unit}')}{graded} might tell"
    if grades:
        return f"{count(grades.left, 'more grade')} a player would not be enough; {clause}"
    return clause
