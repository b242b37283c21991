ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
PIP := $(BIN)/pip.exe
else
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip
endif
# These recipes must also suit cmd.exe, which has no `touch` and no single quotes. It takes a slash
# outside quotes for an option, and an older make hands it any line that holds a quote.
RUN := "$(BIN)/python"
TOUCH = $(RUN) -c "import pathlib; pathlib.Path('$@').touch()"

# The tests start hundreds of processes, each of which would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all bench faults lint

# Options go through ARGS: make run ARGS="--port 9000", make test ARGS="-k dice".
run: .venv/installed
	$(RUN) -m delvekeep serve $(ARGS)

test: .venv/installed-dev
	$(RUN) -m pytest -n 2 --dist worksteal -m "not slow" $(ARGS)

test-all: .venv/installed-dev
	$(RUN) -m pytest -n 2 --dist worksteal $(ARGS)

bench: .venv/installed-dev
	$(RUN) -m benchmarks $(ARGS)

faults: .venv/installed-dev
	$(RUN) -m tests.faults $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(RUN) manage.py makemigrations --check --dry-run --settings tests.settings

$(PIP):
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Delvekeep needs Python 3.11 or newer: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(PIP)
	$(PIP) install --quiet --disable-pip-version-check -r requirements.txt
	$(PIP) install --quiet --disable-pip-version-check --no-deps --editable .
	@$(TOUCH)

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) install --quiet --disable-pip-version-check -r requirements-dev.txt
	@$(TOUCH)
