# The add-on for Godot 4. godot/ holds it, and docs/godot.md is its guide.

# Godot writes the header of its own C interface. Without one, it is unpacked from Debian unstable.
godot.found := $(or $(GODOT),$(shell command -v godot))
godot.program = $(or $(godot.found),build/godot-program/godot)
godot.header = build/godot/include/gdextension_interface.h
godot.sources = $(wildcard godot/src/*.c)
godot.cflags = -Iexternals $(player.cflags) -isystem $(dir $(godot.header))
godot.needs = $(godot.sources) $(wildcard godot/src/*.h) $(godot.header)
godot.linux = build/godot/bin/libunsampled.linux.$(shell uname -m).so
godot.windows = build/godot/bin/unsampled.windows.x86_64.dll
godot.pack = build/godot
godot.addon = $(godot.pack)/demo/addons/unsampled

GODOT_SYSTEMS ?= linux windows

.PHONY: godot godot-addon
godot: ## pack the add-on as build/godot/unsampled-godot.zip, and its demo as build/godot/demo; GODOT= names Godot
	@scripts/need-packages $(player.packages) zip $(foreach name, $(GODOT_SYSTEMS), $($(name).build.packages))
	@$(MAKE) --no-print-directory godot-addon

godot-addon: $(foreach name, $(GODOT_SYSTEMS), $(godot.$(name)))
	@rm -rf $(godot.pack)/demo $(godot.pack)/unsampled-godot.zip
	@mkdir -p $(godot.pack) && cp -r godot/demo $(godot.pack)
	@mkdir -p $(godot.addon)/bin && cp $^ $(godot.addon)/bin
	@cp godot/addons/unsampled/* LICENSE $(godot.addon) && cp $(pd.source)/LICENSE.txt $(godot.addon)/LICENSE-Pd
	@cd $(godot.pack)/demo && zip -q -r -X ../unsampled-godot.zip addons
	@echo "Wrote $(godot.pack)/unsampled-godot.zip"

build/godot-program/godot:
	scripts/get-godot $(@D)

$(godot.header): | $(filter build/%, $(godot.program))
	@mkdir -p $(@D)
	@program=$$(realpath "$$(command -v "$(godot.program)")") && cd $(@D) && \
	  "$$program" --headless --dump-gdextension-interface > log

$(godot.linux): $(godot.needs) $(player.library)
	@mkdir -p $(@D)
	$(CC) $(library.cflags) $(godot.cflags) -shared -fPIC -s -Wl,--exclude-libs,ALL -o $@ $(godot.sources) \
	  $(player.library) $(player.ldlibs)

$(godot.windows): $(godot.needs) build/player-windows/libunsampled_player.a
	@mkdir -p $(@D)
	x86_64-w64-mingw32-gcc $(library.cflags) $(godot.cflags) -shared -static -s -o $@ $(godot.sources) \
	  $(filter %.a, $^) -lws2_32 -lpthread

ifdef godot.found
  lint.cflags += $(godot.cflags)
  lint.needs += $(godot.header)
  test.programs += $(godot.linux)
else
  lint.skipped += $(godot.sources)
endif
