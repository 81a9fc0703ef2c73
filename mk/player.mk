# The player, which CMake builds. player/ holds it, and docs/embedding.md is its guide.

player.packages = $(libpd.packages) cmake
player.library = build/player/libunsampled_player.a
player.sources = $(wildcard CMakeLists.txt player/*.[ch] player/*/* player/CMakeLists.txt abstractions/*.pd) \
  $(library.sources) $(headers)
player.cflags = -Iplayer/include
player.ldlibs = -lm -lpthread

# $(call cmake.player, FOLDER, OPTIONS)
cmake.player = echo "Building $(strip $1)" && mkdir -p $1 && \
  cmake -S . -B $1 -DUNSAMPLED_PD_SOURCE="$$PWD/$(pd.source)" $2 > $1/log && \
  MAKEFLAGS= cmake --build $1 --parallel 2 >> $1/log && touch $1/libunsampled_player.a

.PHONY: player host
player: ## build the player for games, as build/player/libunsampled_player.so and .a
	@scripts/need-packages $(player.packages)
	@$(MAKE) --no-print-directory $(player.library)

$(player.library): $(player.sources) | $(pd.source)
	@$(call cmake.player, $(@D), -DCMAKE_C_FLAGS="-Wall -Wextra -Wshadow $(WERROR)")

host: ## build the smallest host, examples/libpd, as build/host
	@scripts/need-packages $(player.packages)
	@$(MAKE) --no-print-directory build/host

build/host: examples/libpd/host.c $(player.library)
	$(CC) $(library.cflags) $(player.cflags) -o $@ $^ $(player.ldlibs)

crowd.watched = malloc calloc realloc free pthread_mutex_lock pthread_rwlock_rdlock pthread_rwlock_wrlock
build/player/crowd build/player-tsan/crowd: %/crowd: tests/player/crowd.c %/libunsampled_player.a
	$(CC) $(library.cflags) -g -D_DEFAULT_SOURCE $(if $(filter %-tsan, $*),-fsanitize=thread) $(player.cflags) \
	  $(addprefix -Xlinker --wrap=, $(crowd.watched)) -o $@ $^ $(player.ldlibs)

build/player-windows/libunsampled_player.a: $(player.sources) | $(pd.source)
	@$(call cmake.player, $(@D), -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc)

# Pd and the recipes are instrumented too.
build/player-tsan/libunsampled_player.a: $(player.sources) | $(pd.source)
	@$(call cmake.player, $(@D), -DCMAKE_C_FLAGS="-g -fsanitize=thread" -DUNSAMPLED_OPTIMIZE=-O1)

.PHONY: player-builds
player-builds: ## run the player under ThreadSanitizer, and fetch and build it as a game would
	@scripts/need-packages $(test.packages)
	@$(MAKE) --no-print-directory build/tables build/host build/player-tsan/crowd
	$(PYTHON) -m pytest tests/player/builds.py $(TESTS)

test.programs += $(player.library)
test.packages += $(player.packages) pkg-config g++ mono-mcs mono-runtime
lint.cflags += -Iplayer $(player.cflags)
