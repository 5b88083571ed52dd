"""Imports the tests of a promptfoo config as cases."""

from tellapart.suites.prompts.promptfoo.importer import IMPORTER

__all__ = ["IMPORTER"]
