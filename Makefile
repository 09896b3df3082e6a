PYTHON ?= python3
SUITE ?= bookworm
BIN := .venv/bin
OLD := tests/old_browsers

.PHONY: demo test lint platforms browsers bench figures boards playthrough parts arm-test boot-test windows-test train fit words fixtures

demo: .venv/.base
	$(BIN)/farkle read fixtures/turns/*.jpg
	$(BIN)/farkle demo

test: .venv/.test
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Finds an older Mac, or a Windows computer, for which some dependency has no wheel.
platforms: .venv/.lint
	$(BIN)/python -m tests.tools.platforms

# Needs Node.js. Finds whatever the oldest browsers in docs/players/web.md lack.
browsers: $(OLD)/node_modules
	$(OLD)/node_modules/.bin/eslint --config $(OLD)/eslint.config.js scorer/web/static
	$(OLD)/node_modules/.bin/stylelint --config $(OLD)/stylelint.config.js 'scorer/web/static/**/*.css'

bench: .venv/.base
	$(BIN)/python -m benchmarks

figures: .venv/.base
	$(BIN)/python -m benchmarks.figures

# FILMS is a folder of films; benchmarks/film.py describes them.
boards: .venv/.base
	$(BIN)/pip install --quiet --no-deps ncnn
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.boards $(FILMS)

# FILM is one of those. It plays in real time, so the machine must be quiet.
playthrough: .venv/.test
	$(BIN)/python -m tests.playthrough $(FILM) local phone lossy mjpeg

parts: .venv/.parts
	$(BIN)/python -m parts build/parts

# Needs mmdebstrap and qemu-user. KEEP is a folder to keep the arm64 root in, for next time.
arm-test: .venv/.test
	$(BIN)/python -m tests.tools.arm $(if $(KEEP),--keep $(KEEP))

# Needs root. SUITE is bookworm or trixie; BASES is a folder to keep base roots in, for next time.
boot-test: .venv/.base
	$(BIN)/python -m tests.boot $(SUITE) $(if $(BASES),--bases $(BASES))

# Needs wine, wine64 and micromamba. KEEP is a folder to keep Windows' Python in, for next time.
windows-test: .venv/.base
	$(BIN)/python -m tests.windows $(if $(KEEP),--keep $(KEEP))

# Rebuilds the shipped weights from nothing. After a stop, run it again to go on.
train: .venv/.train
	$(BIN)/farkle train --out vision/weights

# Films simulated evenings, once, and refits the referee's weights.
fit: .venv/.base
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m scorer.lab.fit build/tapes

# Adds new sentences to the catalogues, and lists what is untranslated. NEW=it starts a language.
words: .venv/.test
	$(BIN)/python -m tests.support.catalogues --write $(NEW)

fixtures: .venv/.test
	$(BIN)/python -m tests.tools.make_fixtures
	$(BIN)/python -m tests.tools.make_pictures
	$(BIN)/python -m tests.scorer.web.make_pictures
	$(BIN)/python -m parts build/parts && cp build/parts/*.png docs/pictures

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

# The camera tests are specified from the real picamera2, whose dependencies build only on a Pi.
.venv/.test: .venv/.base
	$(BIN)/pip install --quiet -e '.[test]'
	$(BIN)/pip install --quiet --no-deps picamera2==0.3.38
	touch $@

.venv/.lint .venv/.parts .venv/.train: .venv/.%: .venv/.base
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@

$(OLD)/node_modules: $(OLD)/package.json
	cd $(OLD) && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@
