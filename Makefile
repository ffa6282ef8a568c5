PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python -c constraints.txt
PLATFORMS := x86_64-manylinux_2_28 x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin
# These publish no wheels, and are plain Python.
SOURCE_ONLY := docopt odfpy rouge-score

.PHONY: lab test lint notebooks results answers weights bench pins wheels lowest setup

lab: setup
	$(BIN)/lsalab lab $(ARGS)

# Python compiles what the tests import, which is far less than `setup` compiles. Each worker
# has a core, so none needs threads for its linear algebra.
test: .venv/installed
	PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: setup
	$(BIN)/python tools/execute_notebooks.py

# With your own copy of DUC or TAC: make results NIST=folder
results: setup
	$(BIN)/lsalab results results $(if $(NIST),--nist "$(NIST)")

weights: setup
	$(BIN)/python -m training

answers: setup
	$(BIN)/python -m benchmarks.answers

bench: setup .venv/peers/installed
	$(INSTALL) --compile-bytecode -e ".[bench]"
	$(BIN)/python -m compileall -q lsalab
	$(BIN)/python -m benchmarks

# sentence-transformers brings PyTorch and pins of its own, so this peer is kept apart.
.venv/peers/installed: | .venv/installed
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/pip install --quiet sentence-transformers pypdf sentencex
	touch $@

pins: setup
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate pyproject.toml -o constraints.txt

# Fails if a pin would need a compiler on any of these platforms.
wheels: setup
	@for platform in $(PLATFORMS); do for version in 3.11 3.12 3.13; do \
		echo "$$platform, Python $$version"; \
		$(BIN)/uv pip compile --quiet --all-extras -c constraints.txt pyproject.toml \
			--python-platform $$platform --python-version $$version \
			--only-binary :all: $(SOURCE_ONLY:%=--no-binary %) >/dev/null || exit 1; \
	done; done

# The tests, on the lowest release of each library that pyproject.toml allows.
lowest: setup
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --python $(BIN)/python --resolution lowest-direct \
		--extra dask --extra parquet --extra semantic pyproject.toml >.venv/lowest/pins.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest/pins.txt \
		-e ".[dev,dask,parquet,semantic]"
	.venv/lowest/bin/pytest $(ARGS)

setup: .venv/compiled

# So that no first import is slow. A library may ship a file that does not compile.
.venv/compiled: .venv/installed
	-$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib
	touch $@

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "lsalab needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt uv
	$(INSTALL) -e ".[dev,dask,parquet,semantic]"
	touch $@
