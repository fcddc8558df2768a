# Each target builds .venv first if it has to. Add ENV=active to use the current conda or Colab
# environment instead. Recipes call nothing but Python, and suit make 3.81.

define HELP
make demo       the whole study on the bundled sample, with no corpus download (a few minutes)
make all        the study on Quora Question Pairs (under an hour): notebooks, report, slides
                  PROFILE=full|quick   bert-base or MiniLM; the default is full with an NVIDIA GPU
                  PAIRS=file           your own labelled pairs instead of Quora's
                  RUN=name             the folder under outputs/
make handin     zip the newest run, or RUN=name, for handing in
make lab        open the notebooks and the pair tester in JupyterLab
make serve      the API and web demo, with the newest run's model or the bundled one
make studies    add notebooks 06 to 09 to the newest run, or RUN=name (hours each on a CPU)
                  ONLY=07,09           just these
                  CATALOGUE=file       your own catalogue, for the static embeddings of 07
                  INTO=el|de           the language of 09; any other with PARALLEL=file
make weights    retrain the bundled model (hours on a CPU)
make reference  copy the newest run, or RUN=name, to outputs/reference, without corpus text
make benchmark  time every feature beside its peers (about an hour); ONLY=scoring,api,...
make test       ruff, mypy and pytest
make setup      only build the environment
endef

ifeq ($(OS),Windows_NT)
PYTHON ?= python
VENV_PYTHON := .venv/Scripts/python
else
PYTHON ?= python3
VENV_PYTHON := .venv/bin/python
endif
ifeq ($(ENV),active)
PY := $(PYTHON)
INSTALLED := build/installed-$(shell $(PYTHON) scripts/environment.py name).mk
else
PY := $(VENV_PYTHON)
INSTALLED := .venv/installed.mk
endif
LAB := $(PY) -m paradetect.lab
GOALS := demo all handin lab serve studies weights reference benchmark test setup

.PHONY: help $(GOALS)
.DELETE_ON_ERROR:
.SUFFIXES:

help:
	$(info $(HELP))
	@$(PYTHON) -c ""

# Make brings an included file up to date before anything else, and then starts again.
ifneq ($(filter $(GOALS),$(MAKECMDGOALS)),)
-include $(INSTALLED)
endif
$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) scripts/environment.py install $(PY) $@
$(GOALS): | $(INSTALLED)

# The study. The plan is the run's name, then a digest of each of its four parts: a changed
# parameter or notebook cell names a file that does not exist yet, and so reruns what depends on it.
ifneq ($(filter demo,$(MAKECMDGOALS)),)
PROFILE ?= quick
PAIRS ?= data/sample_pairs.csv
RUN ?= demo
endif
REQUEST = --profile "$(PROFILE)" --pairs "$(PAIRS)" --run "$(RUN)"
ifneq ($(and $(filter all demo,$(MAKECMDGOALS)),$(wildcard $(INSTALLED))),)
PLAN := $(or $(shell $(LAB) plan $(REQUEST)),$(error The study was not started))
NAME := $(word 1,$(PLAN))
OUT := outputs/$(NAME)
DATA := $(OUT)/plan/data-$(word 2,$(PLAN))
RECIPE := $(OUT)/plan/recipe-$(word 3,$(PLAN))
ANALYSIS := $(OUT)/plan/analysis-$(word 4,$(PLAN))
COVER := $(OUT)/plan/cover-$(word 5,$(PLAN))

all demo: report/$(NAME).pdf report/$(NAME)-viva.pdf slides/$(NAME).pptx

$(DATA) $(RECIPE) $(ANALYSIS) $(COVER):
	@$(LAB) adopt $(@F) $(REQUEST)
$(RECIPE) $(ANALYSIS) $(COVER): | $(DATA)

$(OUT)/01_data_exploration.ipynb: $(DATA) | $(RECIPE) $(COVER)
$(OUT)/02_siamese_finetuning.ipynb: $(OUT)/01_data_exploration.ipynb $(RECIPE)
$(OUT)/03_threshold_sweep.ipynb: $(OUT)/02_siamese_finetuning.ipynb $(ANALYSIS)
$(OUT)/04_evaluation.ipynb: $(OUT)/03_threshold_sweep.ipynb
$(OUT)/05_failure_modes.ipynb: $(OUT)/04_evaluation.ipynb data/tricky_pairs.csv
$(OUT)/%.ipynb:
	$(LAB) notebook $* --run $(NAME)
$(OUT)/results.json: $(OUT)/05_failure_modes.ipynb
	$(LAB) results --run $(NAME)

RENDERED := $(OUT)/results.json $(COVER) \
	$(wildcard $(addprefix $(OUT)/,verifier.json paws.json static.json sts.json greek.json)) \
	$(wildcard lib/paradetect/lab/*findings.py lib/paradetect/lab/handins/*.py)
report/$(NAME).pdf: $(RENDERED) $(wildcard report/*.typ report/*.bib)
	$(LAB) render report --run $(NAME)
report/$(NAME)-viva.pdf: $(RENDERED) $(wildcard report/*.typ)
	$(LAB) render viva --run $(NAME)
slides/$(NAME).pptx: $(RENDERED) slides/deck.yml
	$(LAB) render slides --run $(NAME)
endif

handin reference:
	$(LAB) $@ --run "$(RUN)"

studies:
	$(LAB) studies --run "$(RUN)" --only "$(ONLY)" --catalogue "$(CATALOGUE)" \
		--language "$(INTO)" --parallel "$(PARALLEL)"

setup:
	@$(PY) -c "print('The environment is ready.')"

PORT ?= 8000
serve:
	$(LAB) serve --run "$(RUN)" --port $(PORT)

weights:
	$(LAB) weights

lab:
	$(PY) -m jupyterlab notebooks $(JUPYTER)

benchmark:
	$(PY) -m pip install --quiet --constraint constraints.txt --editable ".[peers]"
	$(PY) -m benchmarks $(ONLY)

test:
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	$(PY) -m pytest -n 2 --dist loadfile
