"""Each verdict as one plain sentence."""

from tellapart.core.text import count
from tellapart.stats.comparison import Comparison
from tellapart.stats.scale import Scale


def describe(
    a: str, b: str, comparison: Comparison, scale: Scale, cases: int, more_cases: int | None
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
                f"{a} could be {lead_range}, and {_forecast(more_cases, scale.unit)}."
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


def _forecast(more_cases: int | None, unit: str) -> str:
    if more_cases is None:
        return f"even millions more {unit}s might not tell"
    return f"about {count(more_cases, f'more {unit}')} might tell"
