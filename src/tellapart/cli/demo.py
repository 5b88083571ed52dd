"""tellapart demo"""

from pathlib import Path
from typing import Annotated

import typer

from tellapart.cli import shared
from tellapart.cli.outputs import MarkdownOption, Outputs, ShareOption


def demo(
    only: shared.AnySuiteArgument = None,
    out: Annotated[
        Path, typer.Option("--out", "--html", metavar="FILE", help="Where the HTML report goes.")
    ] = Path("tellapart-demo.html"),
    markdown: MarkdownOption = None,
    share: ShareOption = False,
) -> None:
    """Play every suite with scripted players. It needs no key, network or workspace."""
    from tellapart.analysis.result_set import load_result_sets
    from tellapart.analysis.summary import summarise
    from tellapart.cli.progress import watching
    from tellapart.report.terminal import print_summary
    from tellapart.runner.controls import play_controls
    from tellapart.store import Database, Journal, Results
    from tellapart.workspace import suite_names, suite_type
    from tellapart.workspace.cases import load_samples

    outputs = Outputs(out, markdown, share)
    outputs.check()
    with Database(None) as database:
        for name in shared.playable([only] if only else suite_names(), insist=bool(only)):
            kind = suite_type(name)
            suite = kind(kind.options_type(**kind.demo_options))
            if kind.demo_controls:
                suite.controls = [c for c in suite.controls if c.name in kind.demo_controls]
            if suite.samples:
                with watching() as listener:
                    cases = load_samples(suite)
                    play_controls(name, suite, cases, database, listener, to_check=False)
        summaries = [
            summarise(result_set) for result_set in reversed(load_result_sets(Results(database)))
        ]
        if not outputs.takes_stdout:
            for summary in summaries:
                print_summary(shared.console(), summary, brief=True)
        outputs.write(summaries, Journal(database))
    shared.tell("\nThese players are scripted controls, not models. Next: tellapart run --help")
