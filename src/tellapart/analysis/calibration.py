"""How well a model did in the calibration for a role, such as host, and the warnings on that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import fmean
from typing import Literal

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.keys import fingerprint
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.suite import CalibrationSuite
from tellapart.core.text import count
from tellapart.core.trials import StoredCase, StoredSetup, Trial
from tellapart.stats.interval import mean_interval
from tellapart.store import Results
from tellapart.store.results import calibration_name

Fitness = Literal["fit", "weak", "unfit", "unproven", "incomplete"]
LEAST_SCORE = 0.70
GOOD_SCORE = 0.85
GOOD_EXACT = 0.75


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
        _, baseline = self.baseline()
        # Where every probe has one answer, no host can beat the baseline.
        if self.score < LEAST_SCORE or self.score <= baseline < 1:
            return "unfit"
        if self.interval[0] <= baseline:
            return "unproven"
        return "fit" if self.score >= GOOD_SCORE and self.exact >= GOOD_EXACT else "weak"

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
            f"is {self.score:.1%} (a constant answer gets {self.baseline()[1]:.1%}), and its "
            f"{self.spec.metrics[0].label.lower()} is {self.exact:.1%}."
        )


def calibration_of(
    results: Results, setup: StoredSetup, role: str, player: PlayerInfo, keys: Iterable[str]
) -> Calibration:
    """The player's trials of the probes with these keys, under a calibration's setup."""
    probes = {probe.key: probe for probe in results.cases(keys)}
    trials = [t for t in results.trials(setup.play_key, player.key) if t.id.case in probes]
    return Calibration(player.name, role, setup.spec, trials, probes)


def role_warnings(
    results: Results, setup: StoredSetup, source: str, cases: Iterable[StoredCase]
) -> Iterator[ResultWarning]:
    """What is known of each model in a role that can be calibrated, such as the host."""
    cases = list(cases)
    for role, info in setup.roles.items():
        model = PlayerInfo(**info)
        if role not in (setup.calibrated or ()) or model.is_control:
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


def _calibrations(
    results: Results, suite: str, role: str, model: PlayerInfo, cases: Sequence[StoredCase]
) -> tuple[Calibration | None, Calibration | None]:
    """The model's latest calibration on probes of these cases, and on probes of others."""

    @cache
    def parts(fields: tuple[str, ...]) -> set[str]:
        return {fingerprint({name: case.content.get(name) for name in fields}) for case in cases}

    for setup in results.calibrations(calibration_name(suite, role)):
        tried = {trial.id.case for trial in results.trials(setup.play_key, model.key)}
        # A case's probes may be in several sets. Only their latest version counts.
        here: dict[str, str] = {}
        elsewhere: dict[str, str] = {}
        for case_set in results.case_sets(setup.play_key):
            for probe in results.cases(key for key in case_set.case_keys if key in tried):
                # By content, since the case may have been renamed.
                parent = {k: value for k, value in probe.content["parent"].items() if k != "id"}
                is_here = fingerprint(parent) in parts(tuple(parent))
                (here if is_here else elsewhere).setdefault(probe.id, probe.key)
        if here or elsewhere:
            own, other = (
                calibration_of(results, setup, role, model, keys.values()) if keys else None
                for keys in (here, elsewhere)
            )
            return own, other
    return None, None


def _parent_id(probe: StoredCase) -> str:
    return str(probe.content["parent"]["id"])


def _shell_quoted(path: str) -> str:
    """Double quotes suit the shells of Windows and Unix alike."""
    return f'"{path}"' if " " in path else path
