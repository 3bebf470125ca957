PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
# mypy and import-linter cannot see through the package-dir mapping, so they get a copy in the installed layout.
TREE := build/tree

.PHONY: demo test test-outside lint bench reference

demo: $(INSTALLED)
	$(BIN)/webcensus demo --census demo-census

test: $(INSTALLED)
	$(BIN)/pytest -n 6 --dist loadfile --no-loadscope-reorder --ignore tests/outside

test-outside: $(INSTALLED)
	$(BIN)/pytest tests/outside

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf $(TREE) && mkdir -p $(TREE) && cp -Rp webcensus $(TREE)/ && cp -Rp spiders pipelines $(TREE)/webcensus/
	mkdir $(TREE)/webcensus/warehouse && cp -p warehouse/*.py warehouse/models/*/*/*.py $(TREE)/webcensus/warehouse/
	cd $(TREE) && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache webcensus
	cd $(TREE) && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache --no-logo
	$(BIN)/sqlfluff lint --processes 2 warehouse/models warehouse/tests

bench: $(INSTALLED)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

reference: $(INSTALLED)
	$(BIN)/python -m tests.support.reference > docs/commands.md

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and "webcensus needs Python 3.11, 3.12 or 3.13. Install one and name it, as in: make PYTHON=python3.13")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q webcensus spiders pipelines warehouse/*.py
	touch $@
