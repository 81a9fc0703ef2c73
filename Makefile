# `make` and `make install` are pd-lib-builder's. The other targets are in mk/, and `make targets` lists them.

include mk/sources.mk

lib.name = unsampled
lib.setup.sources = $(setup.source)
common.sources = $(adapter.sources)
$(foreach source, $(object.sources), \
  $(eval $(notdir $(basename $(source))).class.sources = $(source) $(call family.sources, $(source))))
datafiles = $(wildcard help/*.pd help/*.txt abstractions/*.pd) unsampled-meta.pd README.md LICENSE

# This is the one way to replace pd-lib-builder's -ffast-math that works in all its versions.
override CFLAGS += $(library.cflags)
ifeq ($(make-lib-executable),yes)
  cflags = $(one.binary.cflags)
endif
ldlibs = -lm
ifdef objectsdir
  # sh and zsh leave the ~ in objectsdir=~/FOLDER as it is.
  ifneq ($(filter ~/%, $(firstword $(objectsdir))),)
    override objectsdir := $(HOME)/$(subst ^~/,,^$(objectsdir))
  endif
  # pd-lib-builder would cut the name off at its first space.
  PDLIBDIR = $(objectsdir)
endif
define forLinux
  cflags += -DFOR_OLD_GLIBC
  ldflags += -Wl,--gc-sections
endef

# These name the files that the others depend on, so they come first.
foundations = mk/builder.mk mk/libpd.mk mk/static.mk mk/player.mk
include $(foundations) $(filter-out mk/sources.mk $(foundations), $(sort $(wildcard mk/*.mk)))

# pd-lib-builder gives every kind of build the same object files, so they also depend on a note of the kind.
$(all.objects): $(headers) build/kind
build/kind: always
	@mkdir -p build && echo "$(CC) $(CPPFLAGS) $(cflags)" > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# pd-lib-builder does not install folders within folders.
install: install-examples
install-examples: all
	@for file in $(example.files); do \
	  install -d "$(installpath)/$${file%/*}" && install -p -m 644 "$$file" "$(installpath)/$$file" || exit; \
	done

clean: clean-build
.PHONY: always install-examples clean-build targets
clean-build:
	rm -rf build

targets: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile mk/*.mk | sort | expand -t 14
