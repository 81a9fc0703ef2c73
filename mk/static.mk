# The static library, for hosts that link libpd. Its header is externals/pd/unsampled.h. One build serves
# single- and multi-instance libpd, and with EXTERN=extern also a static libpd on Windows. For another system,
# set CC, AR and static.folder.

PDINCLUDEDIR ?= /usr/include/pd

static.folder ?= build
static.library = $(static.folder)/libunsampled.a
objects.of = $(patsubst externals/%.c, $(static.folder)/objects/%.o, $1)
static.objects = $(call objects.of, $(library.sources))
# The recipes without Pd, for programs that read their tables.
recipe.objects = $(call objects.of, $(recipe.sources) $(shared.recipe.sources) $(core.sources))

.PHONY: static
static: $(static.library) ## build/libunsampled.a, for hosts that link libpd

$(static.library): $(static.objects)
	@rm -f $@
	@$(AR) rcs $@ $^

$(static.folder)/objects/%.o: externals/%.c $(headers)
	@mkdir -p $(@D)
	@echo "Compiling $@"
	@$(CC) $(library.cflags) -fPIC $(static.cflags) $(CPPFLAGS) -isystem "$(PDINCLUDEDIR)" $(one.binary.cflags) \
	  -DEXTERN=extern -c -o $@ $<

# It lists the objects, so a new one changes it.
$(static.folder)/objects/pd/unsampled.o: $(object.sources)
