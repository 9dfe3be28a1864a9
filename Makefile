PYTHON ?= python3
BIN := .venv/bin
SETUP := .venv/.installed
ON_RELEASE := $(if $(RELEASE),--release $(RELEASE))

.PHONY: demo test lint conformance reference

demo: $(SETUP)
	$(BIN)/python -m scripts.demo

test: $(SETUP)
	$(BIN)/python -m pytest -n auto

lint: $(SETUP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

conformance: $(SETUP)
	$(BIN)/python -m conformance confirm $(ON_RELEASE)
	$(BIN)/python -m conformance tables $(ON_RELEASE)
	$(BIN)/python -m conformance score
	$(BIN)/python -m conformance fixes $(ON_RELEASE)
	$(BIN)/python -m conformance usage $(ON_RELEASE)

reference: $(SETUP)
	$(BIN)/python -m scripts.make_reference

$(SETUP): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
