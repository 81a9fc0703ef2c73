# The benchmark. docs/performance.md explains its figures.

lint.cflags += -D_POSIX_C_SOURCE=200809L
test.programs += build/bench/bench build/bench/player

# It holds none of the library. What it times are the staged binaries, which libpd loads.
build/bench/bench: $(wildcard bench/*.[ch]) $(libpd)
	@mkdir -p $(@D)
	@$(CC) $(library.cflags) -O1 -D_POSIX_C_SOURCE=200809L $(libpd.cflags) -rdynamic -o $@ $(filter %.c, $^) \
	  $(libpd) $(libpd.ldlibs)

build/bench/player: bench/player/main.c $(player.library)
	@mkdir -p $(@D)
	@$(CC) $(library.cflags) -D_POSIX_C_SOURCE=200809L $(libpd.cflags) $(player.cflags) -o $@ $^ $(player.ldlibs)

ROUNDS ?= 3

.PHONY: bench bench-player
bench: ## time everything, or ONLY="NAME..."; ALSO="PATCH.pd TELEMETRY.txt..." adds files; ROUNDS=3
	@scripts/need-packages $(libpd.packages)
	@$(MAKE) -s stage build/bench/bench
	@cd build/bench && ./bench "$(CURDIR)/$(stage.home)/.local/lib/pd/extra/unsampled" "$(CURDIR)/bench/book-wind.pd" \
	  $(ROUNDS) \
	  $(foreach word, $(ONLY) $(ALSO), '$(if $(suffix $(word)),$(abspath $(word)),$(word))')
	@$(if $(ONLY),true,$(MAKE) -s bench-player)

bench-player: ## time the player alone, as `make bench` does at its end
	@scripts/need-packages $(player.packages)
	@$(MAKE) -s build/bench/player
	@cd build/bench && ./player
