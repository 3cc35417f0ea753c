PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin
READY := .venv/.installed

.PHONY: run test test-cluster benchmark lint install

run: $(READY)
	$(BIN)/snakemake --cores $(CORES) results/tables/table8.csv
	@cat results/tables/table8.md

test: $(READY)
	$(BIN)/pytest -q -n 2

# Needs root, and `tools/slurm.sh install` once. ONLY=small is the part that CI runs.
test-cluster: $(READY)
	tools/slurm.sh run $(BIN)/pytest -q -n 4 tests/cluster -k '$(ONLY)'

# Every stage and command, beside its baseline. About half an hour on two cores.
benchmark: $(READY)
	$(BIN)/python benchmarks/everything.py results/benchmark

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/mypy

install: $(READY)

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
