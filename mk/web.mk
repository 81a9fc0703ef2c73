# The playground: a static page on the player, compiled to WebAssembly. docs/web.md is its guide.

web.packages = $(test.packages) cmake
web.player = build/player-wasm/libunsampled_player.a
web.modules = web/node_modules/.package-lock.json
PORT ?= 8000

web.exports = malloc free make_loop write_wav $(addprefix unsampled_, open close send render read error complaint parameter_at)
# With assertions Emscripten links the C library that it was installed with, and need not compile another.
web.ldflags = -O1 -g0 -Wl,--strip-debug -sASSERTIONS=1 -sSTACK_OVERFLOW_CHECK=0 --no-entry -sMODULARIZE -sEXPORT_ES6 \
  -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0 \
  -sEXPORTED_FUNCTIONS=$(subst $() ,$(web.comma),$(addprefix _,$(web.exports))) \
  -sEXPORTED_RUNTIME_METHODS=FS,ccall,UTF8ToString
web.comma = ,

.PHONY: web web-page web-serve web-browser web-test web-test-samples web-test-page web-lint web-bench
web: ## build the playground, a static page, into build/web
	@scripts/need-packages $(web.packages)
	@$(MAKE) --no-print-directory web-page

web-page: build/player-wasm/player.js stage build/tables
	@rm -rf build/web && mkdir build/web
	@cp $(filter-out %.d.ts, $(wildcard web/page/*)) $(addprefix build/player-wasm/player., js wasm) build/web
	@cp LICENSE build/web/LICENSE.txt && cp $(newer.pd.source)/LICENSE.txt build/web/LICENSE-Pd.txt
	@cp $(EMSCRIPTEN_PREFIX)/lib/emscripten*/LICENSE build/web/LICENSE-Emscripten.txt
	PYTHONPATH=tests:tools $(PYTHON) -m playground build/web/catalogue.json

$(web.player): $(player.sources) | $(newer.pd.source) $(EMSCRIPTEN_PREFIX)/bin/emcc
	@echo "Building $(@D)" && mkdir -p $(@D) && export $(with.emscripten) && \
	  emcmake cmake -S . -B $(@D) -DUNSAMPLED_PD_SOURCE="$$PWD/$(newer.pd.source)" -DCMAKE_C_FLAGS=-msimd128 > $(@D)/log && \
	  MAKEFLAGS= cmake --build $(@D) --parallel 2 --target unsampled_player >> $(@D)/log && touch $@

build/player-wasm/player.js: web/save.c $(web.player) mk/web.mk
	@echo "Linking $@"
	@$(with.emscripten) emcc $(library.cflags) -Iexternals $(web.ldflags) -o $@ web/save.c $(web.player)

web-serve: web ## serve the playground on localhost; PORT= picks the port
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory build/web $(PORT)

$(web.modules): web/package-lock.json
	@command -v npm > /dev/null || { echo "This needs npm and Node.js 20 or later. Please install them." >&2; exit 1; }
	cd web && npm ci --ignore-scripts --no-audit --no-fund

web-browser: $(web.modules)
	@$(if $(CHROMIUM),,scripts/need-packages chromium)

web-test: web web-browser ## test the playground in headless Chromium; CHROMIUM= names another program
	@$(MAKE) --no-print-directory --output-sync web-test-samples web-test-page

# The second mostly waits for the sound, so with -j2 it adds little.
web-test-samples:
	$(PYTHON) -m pytest tests/web/samples.py $(TESTS)

web-test-page:
	node --test --test-reporter=spec tests/web/page.test.mjs

web-bench: web web-browser ## measure the playground's download, and its cost in Chromium; ONLY= picks sounds
	node tests/web/bench.mjs $(ONLY)

web-lint: $(web.modules)
	web/node_modules/.bin/tsc -p web
	web/node_modules/.bin/eslint --config web/eslint.config.js web tests/web
