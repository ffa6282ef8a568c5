PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt

.PHONY: lab test lint notebooks results bench pins setup

lab: setup
	$(BIN)/lsalab lab $(ARGS)

test: setup
	$(BIN)/pytest -n 2 $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: setup
	$(BIN)/python tools/execute_notebooks.py

# With your own copy of DUC or TAC: make results NIST=folder
results: setup
	$(BIN)/lsalab results results $(if $(NIST),--nist "$(NIST)")

bench: setup
	$(INSTALL) -e ".[bench]"
	$(BIN)/python -m compileall -q lsalab
	$(BIN)/python -m benchmarks

pins: setup
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate pyproject.toml -o constraints.txt

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "lsalab needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt uv
	$(INSTALL) -e ".[dev,dask,parquet,semantic]"
	touch $@
