"""Runs untrusted SQLite queries on a copy in memory, in a process with limits."""

from tellapart.sandbox.sql.engine import Rows, SqlFault
from tellapart.sandbox.sql.process import build_database, run_own_query, run_query

__all__ = ["Rows", "SqlFault", "build_database", "run_own_query", "run_query"]
