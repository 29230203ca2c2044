PYTHON ?= python3
BIN := .venv/bin

# The tests start hundreds of processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test pytest test-tools lint bench

demo: .venv/.installed
	@$(BIN)/dishbot demo

test: lint pytest

pytest: .venv/.installed-dev test-tools
	$(BIN)/pytest -q -n auto --dist loadgroup

# One after the other even under `make -j`, since apt takes a lock.
test-tools:
	@$(PYTHON) -m tests.chromium
	@$(PYTHON) -m tests.chinese_font

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make bench DATA=folder [ARGS="chat map --scale 0.1"]
bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(DATA) $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,photos]'
	@touch $@ .venv/.installed
