PYTHON ?= python3
BIN := .venv/bin
SETUP := .venv/.installed

.PHONY: test lint conformance

test: $(SETUP)
	$(BIN)/python -m pytest -n auto

lint: $(SETUP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

conformance: $(SETUP)
	$(BIN)/python -m conformance confirm $(if $(RELEASE),--release $(RELEASE))

$(SETUP): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
