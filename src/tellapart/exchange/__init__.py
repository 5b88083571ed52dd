"""Imports and exports in other tools' formats."""
