PYTHON ?= python3
BIN := .venv/bin
# The workers fill the cores already, and a library's idle threads would spin. Many tests start a Python, which
# should find its modules compiled.
PYTEST := PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 RAYON_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
APP := .venv/.app
READY := .venv/.ready
PIN := uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" --quiet
CATALOGUES := tokviz/wording/catalogues
CORPORA ?= ../shared/data/bench/en ../shared/data/bench/ko
HEADLINES ?= $(wildcard ../shared/data/bench/ko/ynat_dev_titles.txt)

.PHONY: run bert llm test test-all bench lint format pins floors messages

run: $(APP)
	$(BIN)/tokviz

# The extra for pretraining. On Linux, pip's torch is a CUDA build of several GB, unless one is installed already.
bert: $(READY)
	$(BIN)/python -m pip install --quiet torch==2.13.0 --editable ".[bert]" --constraint requirements-dev.txt

# The extra for pretrained language models, with GPT-2 and SmolLM2: about 800 MB.
llm: $(READY)
	$(BIN)/python -m pip install --quiet torch==2.13.0 --editable ".[llm]" --constraint requirements-dev.txt
	$(BIN)/tokviz fetch --models

test: $(READY)
	$(PYTEST) -m "not slow" --hypothesis-profile quick

test-all: $(READY)
	$(PYTEST)

bench: $(READY) node_modules
	$(BIN)/python -m benchmarks $(CORPORA) $(HEADLINES:%=--headlines=%) $(ONLY:%=--only=%)

lint: $(READY) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

format: $(READY) node_modules
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	npm run --silent format

# After a change to any message: collect the English into the template, and from there into each catalogue.
messages: $(READY)
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --add-location file --sort-by-file --omit-header \
		--add-comments Translators: --no-wrap --output-file $(CATALOGUES)/messages.pot tokviz pages
	for catalogue in $(CATALOGUES)/*.po; do \
		$(BIN)/pybabel --quiet update --input-file $(CATALOGUES)/messages.pot --output-file $$catalogue \
			--locale $$(basename $$catalogue .po) --no-fuzzy-matching --ignore-obsolete --no-wrap \
			--ignore-pot-creation-date || exit; \
	done

# After a change to the dependencies in pyproject.toml. Needs uv.
pins:
	$(PIN) --group dev --output-file requirements-dev.txt
	$(PIN) --constraint requirements-dev.txt --output-file requirements.txt

# The tests on the oldest versions that pyproject.toml allows, without the extra and with Colab's notebook kernel. Needs uv.
floors:
	uv run --isolated --no-project --python 3.11 --resolution lowest-direct --with-editable . \
		--with "pytest>=9" --with "pytest-xdist>=3.8" --with "hypothesis>=6.150" --with "tiktoken>=0.14" --with "pip>=24" \
		--with "python-docx>=1.1" --with "nbclient>=0.10.4" --with "ipykernel==6.17.1" --with "ipywidgets==7.7.1" \
		pytest --numprocesses auto --ignore tests/browser

$(APP): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tokviz needs Python 3.11 or newer. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@touch $@

$(READY): $(APP) requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
