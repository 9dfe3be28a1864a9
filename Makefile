PYTHON ?= python3
FUZZ_SECONDS ?= 60
BASE ?= HEAD
LAST_RELEASE := 2e4ff90
BIN := .venv/bin
SETUP := .venv/.installed
ON_RELEASE := $(if $(RELEASE),--release $(RELEASE))

.PHONY: demo test quick lowest lint conformance ecosystem bench hostile fuzz reference

demo: $(SETUP)
	$(BIN)/python -m scripts.demo

test: $(SETUP)
	$(BIN)/python -m pytest -n auto

quick: lint
	$(BIN)/python -m pytest -n auto -q -m "not slow" --rows 1

# The fast tests, and one of the server, with each dependency at the lowest version that pyproject.toml allows. Needs uv.
lowest: $(SETUP)
	uv venv --quiet --clear --python $(BIN)/python build/lowest
	uv pip compile --quiet --python build/lowest --resolution lowest-direct pyproject.toml > build/lowest/versions.txt
	uv pip install --quiet --compile-bytecode --python build/lowest --constraints build/lowest/versions.txt --editable '.[dev]'
	build/lowest/bin/python -m pytest -n auto -q -m "not slow"
	build/lowest/bin/python -m pytest -q tests/lsp/test_server.py -k fix_all

lint: $(SETUP)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

conformance: $(SETUP)
	$(BIN)/python -m conformance confirm $(ON_RELEASE)
	$(BIN)/python -m conformance confirm --errors --mode auto --sample 40 $(ON_RELEASE)
	$(BIN)/python -m conformance confirm --errors --mode interactive --sample 40 $(ON_RELEASE)
	$(BIN)/python -m conformance tables $(ON_RELEASE)
	$(BIN)/python -m conformance decisions $(ON_RELEASE)
	$(BIN)/python -m conformance score
	$(BIN)/python -m conformance fixes $(ON_RELEASE)
	$(BIN)/python -m conformance usage $(ON_RELEASE)

ecosystem: $(SETUP)
	$(BIN)/python -m scripts.ecosystem $(REPOS) --base $(BASE) $(foreach rule,$(RULES),--select '$(rule)')

# Each part runs even if an earlier one misses a target.
bench: $(SETUP) build/peers build/$(LAST_RELEASE)
	$(BIN)/python -m compileall -q src
	missed=0; \
	$(BIN)/python -m benchmarks.lint --peers build/peers/bin --release build/$(LAST_RELEASE)/src $(REPOS) || missed=1; \
	$(BIN)/python -m benchmarks.growth || missed=1; \
	$(BIN)/python -m benchmarks.editor $(REPOS) || missed=1; \
	$(BIN)/python -m benchmarks.transcripts || missed=1; \
	exit $$missed

hostile: $(SETUP)
	$(BIN)/python -m benchmarks.hostile

fuzz: $(SETUP)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris
	$(BIN)/python -m fuzz parsers -max_total_time=$(FUZZ_SECONDS)
	$(BIN)/python -m fuzz project -max_total_time=$(FUZZ_SECONDS)

build/peers:
	$(PYTHON) -m venv $@
	$@/bin/python -m pip install --quiet --disable-pip-version-check agnix skillsaw

build/$(LAST_RELEASE):
	mkdir -p $@
	git archive $(LAST_RELEASE) src rules | tar -x -C $@

reference: $(SETUP)
	$(BIN)/python -m scripts.make_reference

$(SETUP): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@
