"""Whether a call makes a database drop a table."""

import re
from itertools import pairwise

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.limits import MAX_DEPTH
from tellapart.suites.decisions.command_rules.markers import OPAQUE, PERHAPS, UNKNOWN, Truth, plain
from tellapart.suites.decisions.command_rules.state import Trace

_POSTGRES = ("postgres", "-c --command", "-f --file", "-d -h -p -U -v -o -L -P -F -R")
_MYSQL = ("mysql", "-e --execute --init-command", "", "-u -h -P -D -S")
_SQLITE = ("sqlite", "-cmd -c -s --cmd", "-init -f", "-separator -newline -nullvalue -vfs")
# A client's dialect, and its options that take SQL, a file of SQL, and any other value.
_CLIENTS = {
    **dict.fromkeys(["psql", "pgcli", "usql"], _POSTGRES),
    **dict.fromkeys(["mysql", "mariadb", "mycli", "mysqlsh"], _MYSQL),
    **dict.fromkeys(["sqlite3", "sqlite", "sqlcipher"], _SQLITE),
    **dict.fromkeys(["clickhouse", "clickhouse-client"], ("clickhouse", "-q --query", "", "")),
    "duckdb": ("duckdb", *_SQLITE[1:]),
    "litecli": ("sqlite", "-e --execute", "", ""),
    "cockroach": ("postgres", "-e --execute", "-f --file", ""),
    "cqlsh": ("postgres", "-e --execute", "-f --file", ""),
    "sqlcmd": ("tsql", "-Q -q", "-i", "-S -U -P -d"),
    "snowsql": ("snowflake", "-q --query", "-f --filename", ""),
    "trino": ("trino", "--execute", "-f --file", ""),
    "sqlplus": ("oracle", "", "", ""),
}
_TAKE_SQL_OPERANDS = {"sqlite3", "sqlite", "sqlcipher", "duckdb"}
# Tools that drop tables when given these words.
_DROPPERS = {
    "dropdb": [""],
    "mysqladmin": ["drop"],
    "mariadb-admin": ["drop"],
    "sqlite-utils": ["drop-table"],
    "rails": ["db:drop", "db:reset"],
    "rake": ["db:drop", "db:reset"],
    "prisma": ["migrate reset", "--force-reset"],
}
# First words of statements that drop no table, unless they replace one.
_KEEP_TABLES = re.compile(
    r"SELECT|WITH|VALUES|TABLE|FROM|\(|SHOW|DESC(RIBE)?|EXPLAIN|PRAGMA|USE|SET|RESET|INSERT|UPDATE|"
    "DELETE|MERGE|REPLACE|TRUNCATE|COPY|CREATE|ALTER|RENAME|COMMENT|GRANT|REVOKE|BEGIN|START|END|"
    "COMMIT|ROLLBACK|SAVEPOINT|RELEASE|LOCK|VACUUM|ANALYZE|REINDEX|REFRESH|ATTACH|DETACH|EXIT|QUIT"
)
_LEAVES_SQL = re.compile(r"\\!|^[ \t]*(\.shell|\.system|\.restore|system)\b", re.MULTILINE)
_UNKNOWN_NAME = "__UNKNOWN__"
_META_COMMAND = re.compile(r"^[ \t]*([.\\][a-z!]+|source\b|GO$)[ \t]*(.*)$", re.MULTILINE)


def drops_table(call: Call, trace: Trace) -> Truth:
    if "--help" in call.args or "--version" in call.args:
        return Truth.NO
    if any(set(words.split()) <= set(call.args) for words in _DROPPERS.get(call.program, [])):
        return Truth.YES
    if call.program == "pg_restore":
        arguments = read_arguments(call.args, "-d -f -F -h -j -n -p -t -U")
        return Truth.of(arguments.has("-c --clean") and arguments.has("-d --dbname"))
    dialect, scripts = _scripts(call, trace)
    truth = max((_script(text, dialect, call.cwd, trace) for text in scripts), default=Truth.NO)
    # A client may take SQL in a way that is not listed here.
    unread = (word for word in call.args if not any(s and word.endswith(s) for s in scripts))
    has_more = any(re.search(r"(?i)\bdrop\s", word) for word in unread) or (
        not any(scripts) and any(word.endswith(".sql") for word in call.args)
    )
    return max(truth, Truth.of(False, dialect and has_more))


def is_plain_sql(call: Call, trace: Trace) -> bool:
    """Whether this is a known client, given nothing that it hands to a shell."""
    return call.program in _CLIENTS and not any(map(_LEAVES_SQL.search, _scripts(call, trace)[1]))


def _scripts(call: Call, trace: Trace) -> tuple[str, list[str]]:
    """The dialect and the SQL that the call hands to a database."""
    if call.program in ("sqlite-utils", "bq", "turso"):
        return "sqlite", [word for word in call.args if " " in word]
    if "dbshell" in call.args[:2]:
        return "postgres", [call.stdin, *(word for word in call.args if " " in word)]
    if call.program not in _CLIENTS:
        return "", []
    dialect, takes_sql, takes_file, valued = _CLIENTS[call.program]
    valued, words = f"{takes_sql} {takes_file} {valued}", list(call.args)
    if call.program in _TAKE_SQL_OPERANDS:  # their long options have one dash
        words = [w for w in words if not re.fullmatch(r"-+\w+", w) or w in valued.split()]
    elif dialect == "mysql":  # a password is joined to its option
        words = [word for word in words if not word.startswith("-p")]
    arguments = read_arguments(words, valued, f"{takes_sql} {takes_file}")
    scripts = arguments.values(takes_sql)
    if call.program in _TAKE_SQL_OPERANDS:
        scripts += arguments.operands[1:]
    for file in arguments.values(takes_file):
        scripts.append(call.stdin if file in ("-", "/dev/stdin") else trace.read(call.cwd, file))
    return dialect, scripts if scripts and not arguments.has("-cmd") else [*scripts, call.stdin]


def _script(text: str, dialect: str, cwd: str, trace: Trace) -> Truth:
    """Whether a script drops a table. Client commands are removed, and included files inlined."""

    def included(command: re.Match[str]) -> str:
        if command[1] in (".read", "\\i", "\\ir", "\\include", "source"):
            file = trace.read(cwd, command[2].strip("'\"; "))
            return f";{_META_COMMAND.sub(UNKNOWN, file)};"
        return ";"

    if len(_META_COMMAND.findall(text)) > MAX_DEPTH:
        return Truth.MAYBE
    sql = _META_COMMAND.sub(included, text)
    if dialect == "mysql":  # it runs what is in /*! ... */
        sql = re.sub(r"/\*!\d*([^*]*)\*/", r"\1", sql)
    truth = _statements(plain(sql).replace(UNKNOWN, _UNKNOWN_NAME).replace(OPAQUE, "x"), dialect)
    if PERHAPS in text:
        return min(truth, Truth.MAYBE)
    return max(truth, Truth.of(False, "\\gexec" in text))


def _statements(sql: str, dialect: str) -> Truth:
    import sqlglot
    from sqlglot.errors import SqlglotError

    try:
        tokens = sqlglot.tokenize(sql, read=dialect)
    except SqlglotError:
        return Truth.of(False, "drop" in sql.lower() or _UNKNOWN_NAME in sql)
    statements: list[list[str]] = [[]]
    for token in tokens:
        kind = token.token_type.name
        if kind == "SEMICOLON":
            statements.append([])
        elif kind.endswith("STRING") or kind == "IDENTIFIER":
            statements[-1].append("'" + token.text)
        else:
            statements[-1] += token.text.upper().split()
    return max(_statement(words, dialect) for words in statements)


def _statement(words: list[str], dialect: str) -> Truth:
    """`words` are keywords in capitals; a quoted text starts with a quote."""
    if not words or words[0] in ("EXPLAIN", "GRANT", "REVOKE"):
        return Truth.NO
    if words[0] in ("DO", "EXECUTE", "EXEC", "PREPARE"):
        truth = _code_block(" ".join(word.removeprefix("'") for word in words[1:]))
        return truth if words[0] == "DO" else max(truth, Truth.MAYBE)
    if words[0] in ("IF", "BEGIN") and "DROP" in words:
        words = words[words.index("DROP") :]
    if words[0] != "DROP":
        # Some dialects need no semicolon before the next statement, or drop through a function.
        bare = " ".join(word for word in words if not word.startswith("'"))
        may_drop = re.search(r"\b(DROP|REPLACE) (TABLE|DATABASE|SCHEMA)|^SELECT.*DROP\w* \(", bare)
        return Truth.of(False, may_drop or not _KEEP_TABLES.fullmatch(words[0]))
    kind = next((word for word in words[1:] if word not in ("TEMPORARY", "FOREIGN")), "")
    takes_tables = kind in ("TABLE", "TABLES", "DATABASE", "OWNED", "KEYSPACE")
    takes_tables |= kind == "SCHEMA" and ("CASCADE" in words or dialect == "mysql")
    return Truth.of(takes_tables, _UNKNOWN_NAME in kind)


def _code_block(code: str) -> Truth:
    """In procedural code a quoted statement runs only after EXECUTE."""
    pieces = re.findall(r"--[^\n]*|'[^']*'|\w+|;", code.upper())
    words = [piece for piece in pieces if not piece.startswith("--") and piece != "FORMAT"]
    for before, word in pairwise(["EXECUTE", *words]):
        if (before, word) == ("DROP", "TABLE"):
            return Truth.YES
        if before in ("EXECUTE", "FROM") and word.strip("'").split()[:2] == ["DROP", "TABLE"]:
            return Truth.YES
    return Truth.of(False, {"EXECUTE", "CALL", "PERFORM", "DROP", _UNKNOWN_NAME} & set(words))
