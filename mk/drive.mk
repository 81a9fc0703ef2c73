# beach-drive, the game in examples/, and the film that its autopilot records.

drive.packages = $(player.packages) libode-dev libsdl2-dev
drive.sources := $(wildcard examples/beach-drive/*.c)
drive.needs = $(drive.sources) $(wildcard examples/beach-drive/*.h)
# The shell asks for SDL's flags, and not make, because SDL may only just have been installed.
drive.includes = -Iexamples/beach-drive $(player.cflags) `sdl2-config --cflags | sed 's/-I/-isystem /g'`
drive.cflags = -std=c11 -O2 -g -ffp-contract=off -Wall -Wextra -Wshadow $(WERROR) $(drive.includes)
drive.ldlibs = -lode -lSDL2_test `sdl2-config --libs` $(player.ldlibs)

build/beach-drive build/beach-drive-tsan: $(drive.needs) $(player.library)
	@echo "Compiling $@"
	@$(CC) $(drive.cflags) $(if $(filter %-tsan, $@), -fsanitize=thread) -o $@ $(drive.sources) $(player.library) \
	  $(drive.ldlibs)

.PHONY: drive film film-picture
drive: ## play the game beach-drive; DRIVE=--autopilot lets it drive the film
	@scripts/need-packages $(drive.packages)
	@$(MAKE) --no-print-directory build/beach-drive
	build/beach-drive --record build/drive.txt $(DRIVE)

film: ## record examples/film.txt again, from the game's autopilot
	@scripts/need-packages $(drive.packages)
	@$(MAKE) --no-print-directory build/beach-drive
	build/beach-drive --headless --record examples/film.txt

film-picture: ## draw docs/images/film.png again
	@scripts/need-packages $(build.packages) python3-scipy python3-matplotlib
	@$(MAKE) --no-print-directory stage
	cd tests && $(PYTHON) -m film.picture ../docs/images/film.png

test.packages += $(drive.packages) xvfb xauth xdotool
test.programs += build/beach-drive build/beach-drive-tsan
lint.packages += $(drive.packages)
lint.cflags += $(drive.includes)
lint.needs += $(pd.source)
