PYTHON ?= python3
BIN := .venv/bin

.PHONY: docs accuracy bench demo test lint

demo: .venv/.installed
	@$(BIN)/sverka demo

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Every accuracy figure that needs no model. DATA is the folder of benchmark data.
accuracy: .venv/.dev
	@test -d "$(DATA)/pools" || { echo "Name the benchmark data: make accuracy DATA=FOLDER"; exit 2; }
	$(BIN)/python benchmarks/accuracy.py "$(DATA)"

docs: .venv/.installed
	$(BIN)/python docs/reference.py > docs/commands.md

# The speed table. With DATA, it also times the largest real filings.
bench: .venv/.dev
	@$(BIN)/python benchmarks/speed.py $(if $(DATA),--data "$(DATA)")

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	@touch $@ .venv/.installed
