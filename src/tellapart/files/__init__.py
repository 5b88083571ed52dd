"""Reads users' files (YAML, JSON, CSV, xlsx) as lists of records. docs/files.md has the rules."""

from tellapart.files.reader import SUFFIXES, read_records
from tellapart.files.record import Record, field_name
from tellapart.files.text import read_text, with_home
from tellapart.files.validation import explain, load_models, validated

__all__ = [
    "SUFFIXES",
    "Record",
    "explain",
    "field_name",
    "load_models",
    "read_records",
    "read_text",
    "validated",
    "with_home",
]
