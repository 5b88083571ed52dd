PYTHON ?= python3
BIN := .venv/bin
INSTALL := -m pip install --quiet --disable-pip-version-check -c constraints.txt
TORCH := torch==2.13.0
OUTSIDE_DATA ?= ../shared
FIREFOX ?= $(or $(shell command -v firefox || command -v firefox-esr),firefox)

.PHONY: demo test lint firefox outside-data installed wheels local-models local-servers agent-clis kaggle inspect speed size constraints
# The install rules share .venv.
.NOTPARALLEL:

demo: .venv/.installed
	$(BIN)/tellapart demo

test: .venv/.installed-dev
	@sh scripts/get_sandbox.sh
	@# Many tests start tellapart, which compiles itself each time under PYTHONDONTWRITEBYTECODE.
	@$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

# Later releases of Playwright send a command that Firefox does not know.
firefox: .venv/.installed-dev
	test -d build/playwright || $(BIN)/pip install --quiet --target build/playwright playwright==1.63.0
	FIREFOX=$(FIREFOX) PYTHONPATH=build/playwright $(BIN)/pytest tests/report/html

outside-data: .venv/.installed-dev
	OUTSIDE_DATA=$(OUTSIDE_DATA) $(BIN)/pytest tests/outside_data.py

installed:
	PYTHON=$(PYTHON) sh scripts/install_check.sh

wheels: .venv-uv/bin/uv
	.venv-uv/bin/python scripts/check_wheels.py .venv-uv/bin/uv

local-models: .venv-local/.installed
	TELLAPART_WORKSPACE=build/local-models .venv-local/bin/tellapart run decisions \
		-m local:HuggingFaceTB/SmolLM2-135M-Instruct \
		-m local:HuggingFaceTB/SmolLM2-360M-Instruct

local-servers: .venv/.installed | .venv-hub/bin/pip
	.venv-hub/bin/python $(INSTALL) huggingface-hub
	$(BIN)/python scripts/local_servers.py .venv-hub/bin/hf

agent-clis: .venv/.installed
	$(BIN)/python scripts/agent_clis.py $(if $(RECORD),--record)

kaggle: .venv/.installed | .venv-kaggle/bin/pip
	.venv-kaggle/bin/pip install --quiet kaggle-benchmarks==0.6.2 'hishel[httpx]<2' jupytext
	$(BIN)/python scripts/kaggle_check.py .venv-kaggle/bin/python $(if $(RECORD),--record)

inspect: .venv-inspect/.installed
	.venv-inspect/bin/pytest tests/exchange/test_inspect.py

speed: .venv-inspect/.installed
	.venv-inspect/bin/python benchmarks/speed/run.py

size: .venv/.installed
	$(BIN)/python benchmarks/size/run.py $(if $(KEEP),--keep $(KEEP))

# Pins that still fit are kept; UPGRADE=1 moves them all to the newest releases.
# torch is pinned without resolving it, because what it needs (CUDA or not) depends on its build.
constraints: .venv-uv/bin/uv
	mkdir -p build
	echo '$(TORCH)' > build/torch.txt
	cp constraints.txt build/pins.txt
	.venv-uv/bin/uv pip compile pyproject.toml --quiet --system-certs --all-extras \
		--universal --python-version 3.11 --fork-strategy fewest --excludes build/torch.txt \
		--no-header --no-annotate --output-file build/pins.txt $(if $(UPGRADE),--upgrade)
	cat build/pins.txt build/torch.txt > constraints.txt

.venv/.installed: pyproject.toml constraints.txt | .venv/bin/pip
	@echo 'Installing tellapart in .venv ...'
	$(BIN)/python $(INSTALL) -e .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | .venv/bin/pip
	@echo 'Installing tellapart and its development tools in .venv ...'
	$(BIN)/python $(INSTALL) -e '.[dev]'
	@touch $@ .venv/.installed

.venv-local/.installed: pyproject.toml constraints.txt | .venv-local/bin/pip
	@echo 'Installing tellapart and PyTorch in .venv-local ...'
	.venv-local/bin/python $(INSTALL) -e '.[local]'
	@touch $@

.venv-inspect/.installed: pyproject.toml constraints.txt | .venv-inspect/bin/pip
	.venv-inspect/bin/python $(INSTALL) -e '.[inspect]' pytest
	@touch $@

.venv-uv/bin/uv: | .venv-uv/bin/pip
	.venv-uv/bin/python $(INSTALL) 'uv>=0.13'

.venv/bin/pip $(foreach name,local hub uv kaggle inspect,.venv-$(name)/bin/pip): %/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "tellapart needs Python 3.11 or newer, and '$(PYTHON)' is older or missing." >&2; \
		echo "Name another one, for example: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv $*
