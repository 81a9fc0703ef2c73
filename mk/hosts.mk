# The hosts that the tests build for themselves when they need them.

host.cflags = $(library.cflags) -D_DEFAULT_SOURCE $(libpd.cflags) -Iexternals -Iexternals/pd
host.ldlibs = $(libpd) $(libpd.ldlibs)

test.packages += $(libpd.packages) git cmake clang libclang-rt-dev locales

build/plain-host: tests/shipping/plain_host.c $(static.library) $(libpd)
	$(CC) $(host.cflags) -o $@ $< $(static.library) $(host.ldlibs)

# The static library again, with a sanitizer. $(call sanitized, FOLDER, OPTIONS)
sanitized = $(MAKE) --no-print-directory static static.folder=$(strip $1) $2 > /dev/null

build/threads/threads: tests/shipping/threads.c $(library.sources) $(headers) $(libpd)
	@$(call sanitized, $(@D), static.cflags="-O1 -g -fsanitize=thread")
	$(CC) $(host.cflags) -g -fsanitize=thread -o $@ $< $(@D)/libunsampled.a $(host.ldlibs)
