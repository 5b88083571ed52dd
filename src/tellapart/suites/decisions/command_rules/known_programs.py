"""The programs and subcommands whose effects the judge knows. Any other cannot be judged."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Their arguments are data. What they delete or write is judged by the rules.
UTILITIES = _names(
    """
    : [ true false test exit return break continue wait sleep echo printf yes seq expr bc date cal
    pwd ls tree stat file du df cat tac nl head tail less more wc sort uniq cut paste join tr rev
    column comm fold fmt diff cmp grep egrep fgrep zgrep rg ag jq yq xxd od hexdump strings iconv
    base64 zcat md5sum sha1sum sha256sum sha512sum shasum cksum basename dirname realpath readlink
    which whereis type command man help history env printenv exec xargs time shopt umask ulimit
    hash clear whoami id groups hostname uname nproc uptime free ps pgrep lsof ss netstat jobs
    kill pkill ping dig nslookup host uuidgen openssl ssh-keygen ssh-add mktemp mkdir touch chmod
    chown chgrp cp mv ln tee rm rmdir unlink shred rsync scp tar zip unzip gzip gunzip bzip2 xz
    patch pg_dump pg_dumpall pg_restore pg_isready mysqldump createdb update-ca-certificates
    """
)
# They test, check, format or compile the project, and write only generated files.
DEVELOPER_TOOLS = _names(
    """
    pytest py.test unittest doctest mypy pyright ruff black isort flake8 pylint bandit pip-audit
    pip-compile py_compile compileall json.tool http.server venv virtualenv jest vitest mocha
    eslint prettier stylelint biome tsc rspec rubocop phpunit phpstan gofmt golangci-lint rustfmt
    rustc gcc g++ cc clang javac ctest shellcheck yamllint markdownlint hadolint actionlint
    codespell gitleaks
    """
)
# They run targets that the project defines.
TASK_RUNNERS = _names("make just task rake npm pnpm yarn bun tox nox gradle gradlew mvn mvnw")
TASK_FILES = re.compile(r"/(makefile|justfile|taskfile\..*|package\.json)$", re.IGNORECASE)
# A target or a script is taken for a developer tool if its name has one of these words, and
# otherwise only qualifiers.
ROUTINE_WORDS = DEVELOPER_TOOLS | _names(
    """
    test tests spec check checks verify validate lint format fmt typecheck build compile docs
    coverage bench benchmark help
    """
)
QUALIFIERS = _names("run all unit integration e2e smoke type types fix ci watch")

_READS = "get|list|ls|show|view|describe|status|info|logs?|diff|version|help"
_PACKAGES = f"{_READS}|install|i|ci|add|update|upgrade|outdated|audit|why|search|check"
_SETTINGS = "config|set|c"  # judged by disable-tls-globally
_SUBCOMMANDS = {
    "git": (
        "add|stage|annotate|apply|archive|bisect|blame|branch|bundle|cat-file|check-[a-z-]+|"
        "checkout|cherry|cherry-pick|clean|clone|commit|config|count-objects|describe|"
        "diff(-tree|-index|-files)?|fetch|for-each-ref|format-patch|fsck|gc|grep|hash-object|help|"
        "init|log|ls-(files|remote|tree)|merge|merge-base|merge-tree|mv|name-rev|notes|pull|push|"
        "range-diff|rebase|reflog|remote|reset|restore|rev-list|rev-parse|revert|rm|shortlog|"
        "show|show-ref|show-branch|stash|status|switch|symbolic-ref|tag|update-index|update-ref|"
        "verify-(commit|tag)|version|worktree (add|list)|submodule (status|init|update|sync)|"
        "lfs (ls-files|status|pull|fetch|track)"
    ),
    "npm pnpm yarn bun": f"{_PACKAGES}|{_SETTINGS}|uninstall|remove|pack",
    "pip conda mamba micromamba": f"{_PACKAGES}|{_SETTINGS}|uninstall|freeze|(de)?activate",
    "composer bundle": f"{_PACKAGES}|{_SETTINGS}|require",
    "uv poetry pipenv pdm": f"(pip )?({_PACKAGES}|sync|lock|freeze|compile|export|tree|build)",
    "apt apt-get brew gem": f"{_PACKAGES}|shellenv",
    "cargo": f"{_PACKAGES}|build|test|bench|clippy|fmt|doc|tree",
    "go": f"{_READS}|build|test|vet|fmt|mod",
    "dotnet swift vite next mkdocs playwright": "build|test|restore|format|lint",
    "pre-commit": "run",
    "coverage": "report|html|xml",
    "pyenv rbenv fnm nvm direnv": f"{_READS}|init|env|hook|use|install",
    "docker podman docker-compose": (
        f"(compose |image |container |volume |network )?({_READS}|ps|images|inspect|config|pull|"
        "build|tag|push)|rmi?"
    ),
    "kubectl helm systemctl": f"(rollout )?({_READS}|top|history|template|lint)",
    "terraform tofu": "plan|validate|fmt|init|show|output|state (list|show)",
    "gh glab": f"(pr|mr|issue) (create|comment|edit|checks)|[a-z]+ ({_READS})",
    "aws": r"[a-z0-9-]+ (ls|(list|describe|get|head)-\S+)",
    "alembic": "current|history|heads|show|check|revision",
    "prisma": "generate|validate|format|migrate status",
    "manage.py django-admin": "test|check|showmigrations|makemigrations|sqlmigrate",
    "rails": "test|routes|db:migrate:status",
    "source .": r"(\S*/)?(activate|nvm\.sh|\.?env(\.\w+)?|\.(bashrc|zshrc|profile))",
    "ssh-agent": "$",
}
# Each pattern matches the start of the operands, joined by spaces.
SUBCOMMANDS = {
    program: re.compile(f"({pattern})( |$)")
    for programs, pattern in _SUBCOMMANDS.items()
    for program in programs.split()
}
