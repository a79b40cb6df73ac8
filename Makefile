PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test test-cluster lint neo4j pins

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Microcycle needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	@echo "Installing into .venv; the first time takes a few minutes." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	@touch $@

run: install
	@$(BIN)/microcycle run weekly_plan

test: install
	$(BIN)/pytest -m "not cluster" -n 2 --dist loadfile

test-cluster: install
	$(BIN)/pytest -m cluster

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

neo4j: install
	@$(BIN)/python -m tools.neo4j_server

pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o requirements.txt
