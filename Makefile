PYTHON ?= python3.14
BIN := .venv/bin

.PHONY: site serve test test-slow lint bench lock

site serve: .venv/runtime-installed $(BIN)/hanoi-pages
	@tools/system-packages pdf
	$(BIN)/python build.py $(@:site=build) $(OPTIONS)

# test-slow has the sweeps of whole sites and translations, the other browsers, Java and packaging.
test: MARKERS := not slow
test-slow: MARKERS := slow
test test-slow: .venv/dev-installed $(BIN)/hanoi-pages
	@tools/system-packages pdf browser
	@# Tests start the program hundreds of times, so it needs the bytecode of modules and templates.
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -m "$(MARKERS)" --numprocesses auto --maxprocesses 4 --dist worksteal

# veraPDF validates PDF/UA. conda-forge has it for linux-64 only, but it is Java, and runs anywhere.
ifneq ($(shell command -v micromamba),)
test-slow: .venv/verapdf
endif
.venv/verapdf: | .venv/bin/pip
	@tools/system-packages compilers
	micromamba create --yes --quiet --prefix $(abspath $@) --platform linux-64 --no-deps \
		--channel conda-forge verapdf

lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	PYTHONPATH=generator $(BIN)/lint-imports --no-cache
	npx biome ci --error-on-warnings

bench: .venv/dev-installed .venv-mkdocs/mkdocs-installed
	@tools/system-packages pdf benchmark
	$(BIN)/python -m tests.benchmarks.run

# Needs uv. Run it after changing the dependencies in pyproject.toml.
COMPILE := uv pip compile --quiet --universal --python-version 3.14 --no-header --no-annotate
lock:
	$(COMPILE) pyproject.toml --output-file requirements/runtime.lock
	$(COMPILE) pyproject.toml --group dev --constraints requirements/runtime.lock \
		--output-file requirements/dev.lock
	$(COMPILE) --group mkdocs --output-file requirements/mkdocs.lock

# uv downloads Python 3.14 if the system lacks it.
.venv/bin/pip .venv-mkdocs/bin/pip:
ifneq ($(shell command -v uv),)
	uv venv --quiet --seed --allow-existing --python $(PYTHON) $(@:/bin/pip=)
else
	@PYTHON=$(PYTHON) tools/system-packages venv
	$(PYTHON) -m venv $(@:/bin/pip=)
endif

# The command runs the code in this directory, so it never needs installing again.
$(BIN)/hanoi-pages: | .venv/bin/pip
	$(BIN)/python -m pip install --quiet --no-deps --editable .

INSTALL = $(@D)/bin/python -m pip install --quiet --requirement $< && touch $@

.venv/%-installed: requirements/%.lock | .venv/bin/pip
	$(INSTALL)

.venv-mkdocs/%-installed: requirements/%.lock | .venv-mkdocs/bin/pip
	$(INSTALL)

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
