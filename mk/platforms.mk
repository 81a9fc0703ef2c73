# Builds for other systems, and the means to run them here. `make platform-NAME` fills build/platforms/NAME
# with home/, where the library is installed, and pd, a program that runs a patch on that system.

platforms = build/platforms
pd.extra = .local/lib/pd/extra

# Pd 0.55 and Pd64 are unpacked, not installed. Debian 12 has them among its backports.
newer.pd.suite ?= $(shell . /etc/os-release && test "$$VERSION_CODENAME" = bookworm && echo bookworm-backports)
newer.pd = build/newer-pd
newer.pd.source = build/newer-pd-source

# Toolchains from conda-forge. Point these at your own if you have them.
EMSCRIPTEN_PREFIX ?= build/conda/emscripten
ZIG_PREFIX ?= build/conda/zig

arm64.build.packages = gcc-aarch64-linux-gnu libc6-dev-arm64-cross
arm64.run.packages = qemu-user
windows.build.packages = gcc-mingw-w64-x86-64-win32
windows.run.packages = wine wine64

# What a user would tell make, to build for each. It runs in build/platforms/NAME/tree.
top = ../../../..
single.options = make-lib-executable=yes
pd64.options = CPPFLAGS=-DPD_FLOATSIZE=64 extension=linux-amd64-64.so PDINCLUDEDIR=$(top)/$(newer.pd)/usr/include/pd
arm64.options = PLATFORM=aarch64-linux-gnu
windows.options = PLATFORM=x86_64-w64-mingw32 PDINCLUDEDIR=$(PDINCLUDEDIR) PDBINDIR=$(top)/$(dir $(windows.libpd)) \
  ldlibs=$(top)/$(windows.libpd)
# Without a version, zig would demand a recent macOS. $(call macos.options, PROCESSOR, OLDEST SYSTEM)
macos.options = CC="zig cc -target $1-macos.$2" system=Darwin PDINCLUDEDIR=$(PDINCLUDEDIR) \
  arch.c.flags= c.ldflags="-shared -Wl,-undefined,dynamic_lookup"
macos-amd64.options = $(call macos.options,x86_64,10.9) extension=d_amd64
macos-arm64.options = $(call macos.options,aarch64,11.0) extension=d_arm64

# Runs `make install` in a copy of the sources. Only the object files stay there from one run to the next.
install-for-%:
	@echo "Building for $*"
	@mkdir -p $(platforms)/$*/tree && rm -rf $(platforms)/$*/home
	@find $(platforms)/$*/tree -type f ! -name '*.o' ! -name kind -delete
	@cp -p --parents Makefile mk/*.mk $(library.sources) $(headers) $(sort $(datafiles)) $(example.files) \
	  $(platforms)/$*/tree
	@PATH="$$PATH:$(abspath $(ZIG_PREFIX))/bin" \
	  $(MAKE) -C $(platforms)/$*/tree install objectsdir=../home/$(pd.extra) $($*.options) > $(platforms)/$*/log

install-for-pd64: $(newer.pd)
install-for-macos-amd64 install-for-macos-arm64: | $(ZIG_PREFIX)/bin/zig

$(newer.pd):
	scripts/get-from-apt $@ "$(newer.pd.suite)" download puredata-core puredata64-core puredata-dev

$(newer.pd.source):
	scripts/get-pd-source $@ "$(newer.pd.suite)"

$(ZIG_PREFIX)/bin/zig:
	scripts/need-conda "$(abspath $(ZIG_PREFIX))" zig

$(EMSCRIPTEN_PREFIX)/bin/emcc:
	scripts/need-conda "$(abspath $(EMSCRIPTEN_PREFIX))" emscripten=3.1.58

# libpd for another system, built beside Pd's own libpd folder. $(call build.libpd, OPTIONS)
build.libpd = mkdir -p $(@D) && echo "Building $@" && MAKEFLAGS= $(MAKE) -j2 -C $(@D) -f ../libpd/Makefile \
  CODECFLAGS="-fPIC -O1" $1 $(@F) > $(@D)/log 2>&1

arm64.libpd = $(pd.source)/libpd-arm64/libpd.so
windows.libpd = $(pd.source)/libpd-windows/pd.dll
wasm.libpd = $(newer.pd.source)/libpd-wasm/libpd.a
with.emscripten = PATH="$(abspath $(EMSCRIPTEN_PREFIX))/bin:$$PATH" CONDA_PREFIX="$(abspath $(EMSCRIPTEN_PREFIX))"

$(arm64.libpd): | $(pd.source)
	@$(call build.libpd, CC=aarch64-linux-gnu-gcc)

$(windows.libpd) $(dir $(windows.libpd))libpd.a: | $(pd.source)
	@$(call build.libpd, CC=x86_64-w64-mingw32-gcc OS=Windows_NT MORELDFLAGS=-static)

$(wasm.libpd): | $(newer.pd.source) $(EMSCRIPTEN_PREFIX)/bin/emcc
	@export $(with.emscripten) && $(call build.libpd, CC=emcc PLATFORM_CFLAGS="-DHAVE_ALLOCA_H -DHAVE_ENDIAN_H")

install-for-windows: $(windows.libpd)

# Writes a platform's pd, in which $here is its folder. $(call launcher, COMMAND)
folder = $(platforms)/$(@:platform-%=%)
launcher = printf '\#!/bin/sh\nhere=$$(dirname "$$0")\nexec %s "$$@"\n' '$(strip $1)' > $(folder)/pd && chmod +x $(folder)/pd
player = $(library.cflags) -Iexternals/pd -isystem $(pd.source)/src tests/tools/player.c
player.path = -path "$$HOME/$(pd.extra)/unsampled"

platform-single: install-for-single
	@$(call launcher, pd -lib unsampled)

# The usual build, made with the system's older headers, as a user's download would be.
platform-pd55: $(newer.pd)
	@mkdir -p $(folder) && ln -sfn ../../home $(folder)/home
	@$(call launcher, "$$here/../../../$(newer.pd)/usr/bin/puredata")

platform-pd64: install-for-pd64
	@$(call launcher, "$$here/../../../$(newer.pd)/usr/bin/puredata64")

platform-arm64: install-for-arm64 $(arm64.libpd)
	@cp $(arm64.libpd) $(folder)
	@aarch64-linux-gnu-gcc $(player) -o $(folder)/player -L$(folder) -lpd -Wl,-rpath,'$$ORIGIN'
	@$(call launcher, qemu-aarch64 -L /usr/aarch64-linux-gnu "$$here/player" $(player.path))

platform-windows: install-for-windows
	@cp $(windows.libpd) $(folder)
	@x86_64-w64-mingw32-gcc $(player) -o $(folder)/player.exe $(folder)/pd.dll
	@WINEPREFIX="$(CURDIR)/$(folder)/wine" WINEDEBUG=-all wineboot --init >> $(folder)/log 2>&1
	@$(call launcher, env WINEPREFIX="$$here/wine" WINEDEBUG=-all wine "$$here/player.exe" $(player.path))

# A web page cannot load externals, so this one links the static library, and installs only the scenes.
platform-wasm: $(wasm.libpd)
	@mkdir -p $(folder)/home/$(pd.extra)/unsampled && cp abstractions/*.pd $(folder)/home/$(pd.extra)/unsampled
	@$(with.emscripten) $(MAKE) static static.folder=$(folder) CC=emcc AR=emar static.cflags=-msimd128 \
	  PDINCLUDEDIR=$(newer.pd.source)/src > $(folder)/log
	@$(with.emscripten) emcc $(subst $(pd.source),$(newer.pd.source),$(player)) -DLINKED_STATICALLY \
	  -o $(folder)/player.js $(folder)/libunsampled.a $(wasm.libpd) \
	  -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME 2>> $(folder)/log
	@$(call launcher, "$(abspath $(EMSCRIPTEN_PREFIX))/bin/node" "$$here/player.js" $(player.path))

platform-macos: install-for-macos-amd64 install-for-macos-arm64

PLATFORMS ?= pd55 pd64 arm64 windows wasm macos

.PHONY: portability
portability: ## run every object on Pd 0.55, Pd64, arm64, Windows and wasm, and link for macOS; PLATFORMS= picks
	@scripts/need-packages $(test.packages) $(foreach name, $(PLATFORMS), $($(name).build.packages) $($(name).run.packages))
	@$(MAKE) --no-print-directory stage build/tables $(addprefix platform-, $(PLATFORMS))
	UNSAMPLED_PLATFORMS="$(PLATFORMS)" $(PYTHON) -m pytest -n auto tests/portability/compare.py $(TESTS)
