"""demo: every suite, played by its controls and by scripted stand-ins for models."""

from tellapart.actions.check import gradable, playable
from tellapart.actions.report import ReportForms
from tellapart.actions.stored_results import stored_results
from tellapart.actions.user_output import Feedback
from tellapart.runner.control_plans import SEED, control_setup
from tellapart.runner.demo_plans import DemoPlans
from tellapart.runner.participants import MissingRole
from tellapart.runner.run import Run
from tellapart.store import Database, Journal, Results
from tellapart.workspace.cases import NoCases, generated_cases, load_samples
from tellapart.workspace.registry import suite_names, suite_type


def demo(only: str | None, forms: ReportForms, feedback: Feedback) -> None:
    forms.check()
    with Database(None) as database:
        for name in playable([only] if only else suite_names(), feedback, insist=bool(only)):
            kind = suite_type(name)
            suite = kind(kind.options_type(**kind.demo_options))
            if kind.demo_controls:
                suite.controls = [c for c in suite.controls if c.name in kind.demo_controls]
            if not (suite.samples or suite.generates_cases):
                feedback.tell(f"Leaving out the suite {name}. It ships no sample cases.")
                continue
            cases = load_samples(suite) if suite.samples else generated_cases(suite, SEED)
            try:
                cases, notes = gradable(suite, cases)
                for note in notes:
                    feedback.tell(note)
                plans = DemoPlans(control_setup(name, suite, {}), cases, Results(database))
                with feedback.progress() as listener:
                    listener.next_suite(name)
                    for plan in plans:
                        Run(plan, database, listener=listener).play()
            except (NoCases, MissingRole) as missing:
                feedback.tell(f"Leaving out the suite {name}. {missing}")
        forms.write(stored_results(database, None)[::-1], Journal(database), feedback)
