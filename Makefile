PYTHON ?= python3
BIN := .venv/bin

.PHONY: example install test lint

# The example has three planted errors, so exit status 1 (findings) is the right one.
example: install
	$(BIN)/auditflow audit --example || test $$? -eq 1

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
