# The rig that tests/reliability/ drives, the fuzzer, and the runs that are too long for `make test`.

rig.sources = tests/reliability/rig.c tests/reliability/watch.c
rig.wrapped = malloc calloc realloc free pthread_mutex_lock pthread_rwlock_wrlock sched_tick us_dsp us_register
rig.flags = $(host.cflags) -fvisibility=default $(addprefix -Xlinker --wrap=, $(rig.wrapped))
rig.needs = $(rig.sources) tests/reliability/rig.h $(libpd)

scene.files = $(shell grep -l scenemix~ abstractions/*.pd)
scene.list = '-DUNSAMPLED_SCENES=$(foreach name, $(basename $(notdir $(scene.files))),"$(name)",)'
lint.cflags += -D_DEFAULT_SOURCE $(scene.list)

build/rig.so: $(rig.needs) $(static.library)
	$(CC) $(rig.flags) -shared -fPIC -o $@ $(rig.sources) $(static.library) $(host.ldlibs)

fuzz.cflags = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# Tracing comparisons would only slow it down: the inputs hold no magic numbers.
fuzz.coverage = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp

build/fuzz/fuzz: tests/reliability/fuzz.c $(rig.needs) $(library.sources) $(headers) $(wildcard abstractions/*.pd)
	@$(call sanitized, $(@D), CC=clang static.cflags="$(fuzz.cflags) $(fuzz.coverage)")
	clang $(rig.flags) $(fuzz.cflags) -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp $(scene.list) -o $@ \
	  -Xlinker --wrap=namelist_append -Xlinker --wrap=obj_connect $< $(rig.sources) $(@D)/libunsampled.a $(host.ldlibs)

FUZZ_SECONDS ?= 1200
HOURS ?= 24

.PHONY: fuzz endurance
fuzz: ## fuzz every object and scene under ASan and UBSan, for FUZZ_SECONDS=1200
	@scripts/need-packages $(test.packages)
	@$(MAKE) --no-print-directory build/fuzz/fuzz
	@mkdir -p build/fuzz/corpus
	build/fuzz/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=600 -len_control=0 -timeout=20 -print_final_stats=1 \
	  -artifact_prefix=build/fuzz/ build/fuzz/corpus

endurance: ## play every object and scene for HOURS=24 simulated hours, and time crowds of instances
	@scripts/need-packages $(test.packages)
	@$(MAKE) --no-print-directory build/tables
	UNSAMPLED_HOURS=$(HOURS) $(PYTHON) -m pytest -s tests/reliability/endurance.py $(TESTS)
