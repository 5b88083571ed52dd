"""How well a model did in the calibration for a role, such as host, and the warnings on that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import fmean
from typing import Any, Literal

from pydantic import ValidationError

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.errors import InputError
from tellapart.core.keys import fingerprint
from tellapart.core.messages import Json
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import Metric, ScoreSpec
from tellapart.core.suite import CalibrationSuite
from tellapart.core.text import count
from tellapart.core.trials import StoredCase, StoredSetup, Trial
from tellapart.stats.interval import mean_interval
from tellapart.store import Results
from tellapart.store.results import calibration_name
from tellapart.workspace.registry import suite_type

Fitness = Literal["fit", "weak", "unfit", "unproven", "incomplete"]
LEAST_SCORE = 0.70
GOOD_SCORE = 0.85
GOOD_EXACT = 0.75
MOST_ERRORS = 0.30
FEW_ERRORS = 0.15
LEAST_LOW_END = 0.50


@dataclass(frozen=True)
class Calibration:
    """One model's trials on probes, which are questions with a known right answer."""

    name: str
    role: str
    spec: ScoreSpec
    trials: Sequence[Trial]
    probes: Mapping[str, StoredCase]
    figure_names: tuple[str, str] = CalibrationSuite.figure_names

    @cached_property
    def measured(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.measured]

    @property
    def score(self) -> float:
        return fmean(trial.score or 0 for trial in self.measured)

    @property
    def exact(self) -> float:
        return fmean(trial.metrics["exact"] or 0 for trial in self.measured)

    @property
    def interval(self) -> tuple[float, float]:
        return mean_interval(Counter(trial.score or 0 for trial in self.measured), (0, 1))

    def baseline(self, label: str = "class") -> tuple[str, float]:
        """The best answer to give every time, and its accuracy."""
        [(answer, times)] = Counter(trial.labels[label] for trial in self.measured).most_common(1)
        return answer, times / len(self.measured)

    @property
    def unreadable(self) -> Counter[str]:
        """How often each unreadable reply was given."""
        return Counter(trial.reason for trial in self.trials if trial.failure)

    def worst_cases(self) -> list[tuple[str, "Calibration"]]:
        """The cases with a mistake, the worst first, each with the result on its own probes."""
        parts = [(case, replace(self, trials=own)) for case, own in sorted(self.by_case().items())]
        imperfect = [(case, part) for case, part in parts if part.exact < 1]
        return sorted(imperfect, key=lambda each: (each[1].score, each[1].exact))

    def by_case(self) -> dict[str, list[Trial]]:
        """The measured trials, by the id of the case that their probe was made from."""
        groups: dict[str, list[Trial]] = {}
        for trial in self.measured:
            groups.setdefault(_parent_id(self.probes[trial.id.case]), []).append(trial)
        return groups

    @cached_property
    def fitness(self) -> Fitness:
        if len(self.measured) < len(self.trials):
            return "incomplete"
        if self._is_unfit:
            return "unfit"
        if not self._is_proven:
            return "unproven"
        return "fit" if self.score >= GOOD_SCORE and self._is_good_in_detail else "weak"

    @property
    def _is_unfit(self) -> bool:
        # Where every probe has one answer, no model can beat the baseline.
        return self.score < LEAST_SCORE or self.score <= self.baseline()[1] < 1

    @property
    def _is_proven(self) -> bool:
        return self.interval[0] > self.baseline()[1]

    @property
    def _is_good_in_detail(self) -> bool:
        return self.exact >= GOOD_EXACT

    @property
    def _detail(self) -> str:
        return f"its {self.spec.metrics[0].label.lower()} is {self.exact:.1%}"

    @property
    def is_usable(self) -> bool:
        return self.fitness in ("fit", "weak")

    @property
    def sentence(self) -> str:
        name, role = self.name, self.role
        if self.fitness == "incomplete":
            return (
                f"The check of the {role} {name} is incomplete, with {len(self.measured):,} of "
                f"{count(len(self.trials), 'probe')} measured."
            )
        finding = {
            "fit": f"{name} is a fit {role}",
            "weak": f"{name} is a usable but weak {role}, whose mistakes will cost players",
            "unfit": f"{name} is no fit {role}",
            "unproven": f"{name} is not shown to be a fit {role}, as it is not clearly better "
            "than a constant answer; more probes, with varied answers, would tell",
        }[self.fitness]
        return (
            f"{finding}. On {count(len(self.measured), 'probe')}, its {self.spec.score.lower()} "
            f"is {self.score:.1%} (a constant answer gets {self.baseline()[1]:.1%}), and "
            f"{self._detail}."
        )


@dataclass(frozen=True)
class ErrorRate:
    """How often one kind of error was made, among the probes that allow it."""

    metric: Metric
    made: int
    probes: int

    @property
    def rate(self) -> float | None:
        return self.made / self.probes if self.probes else None

    @property
    def interval(self) -> tuple[float, float] | None:
        tally = {1.0: self.made, 0.0: self.probes - self.made}
        return mean_interval(tally, (0, 1)) if self.probes else None

    def exceeds(self, limit: float) -> bool:
        return (self.rate or 0) > limit


class GraderCalibration(Calibration):
    """For a role that grades, such as judge. Each metric is a kind of error, with its own limit.

    Agreement alone would hide a grader that gets most probes of the rarer kind wrong.
    """

    @cached_property
    def errors(self) -> list[ErrorRate]:
        rates = []
        for metric in self.spec.metrics:
            values = Counter(trial.metrics.get(metric.key) for trial in self.measured)
            rates.append(ErrorRate(metric, values[1], values[0] + values[1]))
        return rates

    def wrong(self) -> list[tuple[str, Trial]]:
        """The trials with an error, each with the id of the case that its probe was made from."""
        found = [(case, t) for case, own in self.by_case().items() for t in own if not t.score]
        return sorted(found, key=lambda each: (each[0], each[1].labels["asked"]))

    @property
    def _is_unfit(self) -> bool:
        return super()._is_unfit or any(each.exceeds(MOST_ERRORS) for each in self.errors)

    @property
    def _is_proven(self) -> bool:
        # With many possible answers the baseline is low, and four probes would clear it.
        return super()._is_proven and self.interval[0] > LEAST_LOW_END

    @property
    def _is_good_in_detail(self) -> bool:
        return not any(each.exceeds(FEW_ERRORS) for each in self.errors)

    @property
    def _detail(self) -> str:
        rates = (f"{e.metric.label.lower()} on {e.made:,} of {e.probes:,}" for e in self.errors)
        return f"its errors are {' and '.join(rates)}"


def _is_for_a_grader(spec: ScoreSpec) -> bool:
    return all(metric.key != "exact" for metric in spec.metrics)


def calibration_of(
    results: Results, setup: StoredSetup, role: str, player: PlayerInfo, keys: Iterable[str]
) -> Calibration:
    """The player's trials of the probes with these keys, under a calibration's setup."""
    probes = {probe.key: probe for probe in results.cases(keys)}
    trials = [t for t in results.trials(setup.play_key, player.key) if t.id.case in probes]
    kind = GraderCalibration if _is_for_a_grader(setup.spec) else Calibration
    return kind(player.name, role, setup.spec, trials, probes)


def role_warnings(
    results: Results, setup: StoredSetup, source: str, cases: Iterable[StoredCase]
) -> Iterator[ResultWarning]:
    """What is known of each model in a role that can be calibrated, such as the host."""
    cases = list(cases)
    for role, info in setup.roles.items():
        model = PlayerInfo(**info)
        if model.is_control:
            continue
        here, elsewhere = _calibrations(results, setup.suite, role, model, cases)
        command = f"tellapart check {setup.suite} --{role} {model.name}"
        remedy = f"Run: {command} --cases {_shell_quoted(source)}"
        unmeasured, poor = f"{role}_unmeasured", f"{role}_poor"
        if here is None:
            extent = "only on other cases" if elsewhere else "on no probe yet"
            message = (
                f"The {role} {model.name} is unmeasured here: it was checked {extent}, and its "
                f"mistakes would count against the players."
            )
            if grading := _grader_calibration(setup.suite, role):
                # Probes for a grader are rare, so this is a note, and only where it can be heeded.
                if _has_probes(grading, setup.suite, cases):
                    yield ResultWarning(unmeasured, message, remedy, warns=False, shareable=True)
            elif role in (setup.calibrated or ()):
                yield ResultWarning(unmeasured, message, remedy, shareable=True)
            if elsewhere and elsewhere.fitness in ("weak", "unfit"):
                yield ResultWarning(poor, f"On other cases, {elsewhere.sentence}", shareable=True)
        elif here.fitness in ("incomplete", "unproven"):
            yield ResultWarning(unmeasured, here.sentence, remedy, shareable=True)
        else:
            covered = f"The probes cover {len(here.by_case())} of {count(len(cases), 'case')}."
            is_fit = here.fitness == "fit"
            kind = f"{role}_measured" if is_fit else poor
            yield ResultWarning(
                kind, f"{here.sentence} {covered}", warns=not is_fit, shareable=True
            )


def _grader_calibration(suite: str, role: str) -> CalibrationSuite[Any] | None:
    """From the installed suite, since a stored setup may be older than the calibration."""
    with suppress(InputError, KeyError):  # Results outlive their suite and its roles.
        kind = suite_type(suite).roles[role].calibration
        if kind and _is_for_a_grader(kind.score_spec):
            return kind(kind.options_type())
    return None


def _has_probes(calibration: CalibrationSuite[Any], suite: str, cases: list[StoredCase]) -> bool:
    case_type = suite_type(suite).case_type
    for case in cases:
        with suppress(ValidationError):  # The suite's fields have changed since.
            if any(calibration.probes(case_type.model_validate(case.content))):
                return True
    return False


def _calibrations(
    results: Results, suite: str, role: str, model: PlayerInfo, cases: Sequence[StoredCase]
) -> tuple[Calibration | None, Calibration | None]:
    """The model's latest calibration on probes of these cases, and on probes of others."""

    @cache
    def parts(fields: tuple[str, ...]) -> set[str]:
        return {_part(case.content, fields) for case in cases}

    for setup in results.calibrations(calibration_name(suite, role)):
        tried = {trial.id.case for trial in results.trials(setup.play_key, model.key)}
        # A case's probes may be in several sets. Only their latest version counts.
        here: dict[str, str] = {}
        elsewhere: dict[str, str] = {}
        for case_set in results.case_sets(setup.play_key):
            for probe in results.cases(key for key in case_set.case_keys if key in tried):
                # By content, since the case may have been renamed.
                parent = probe.content["parent"]
                fields = tuple(name for name in parent if name != "id")
                is_here = _part(parent, fields) in parts(fields)
                (here if is_here else elsewhere).setdefault(probe.id, probe.key)
        if here or elsewhere:
            own, other = (
                calibration_of(results, setup, role, model, keys.values()) if keys else None
                for keys in (here, elsewhere)
            )
            return own, other
    return None, None


def _part(content: Json, fields: Iterable[str]) -> str:
    """A stored case leaves out an empty list."""
    return fingerprint({name: content.get(name, []) for name in fields})


def _parent_id(probe: StoredCase) -> str:
    return str(probe.content["parent"]["id"])


def _shell_quoted(path: str) -> str:
    """Double quotes suit the shells of Windows and Unix alike."""
    return f'"{path}"' if " " in path else path
