# What the library is made of. Objects are found by their file names, so there is no list to keep.

# The objects that are no recipes: those that scenes are built with, and those that read and write files.
plain.sources := $(wildcard externals/pd/scene*.c) externals/files/replay.c externals/files/towav~.c
recipe.sources := $(filter-out $(plain.sources), $(wildcard externals/*/*~.c))
object.sources := $(recipe.sources) $(plain.sources)
setup.source := externals/pd/unsampled.c
# What any recipe may call. The linker leaves out of each binary what it does not.
core.sources := $(wildcard externals/core/*.c externals/models/*.c externals/dsp/*.c)
adapter.sources := $(core.sources) $(filter-out $(object.sources) $(setup.source), $(wildcard externals/pd/*.c))
headers := $(wildcard externals/*/*.h)

# The code that the objects in one folder share: the files there that are not objects.
family.sources = $(filter-out $(object.sources) $(adapter.sources) $(setup.source), $(wildcard $(dir $1)*.c))
shared.recipe.sources := $(sort $(foreach source, $(recipe.sources), $(call family.sources, $(source))))
library.sources := $(wildcard externals/*/*.c)

# The example patches and their telemetry. Of a host's folder, only the scenes are of use without the host.
host.folders := $(sort $(dir $(wildcard examples/*/*.c)))
example.files := $(wildcard $(addsuffix *~.pd, $(host.folders))) $(filter-out $(addsuffix %, $(host.folders)), \
  $(wildcard $(foreach folder, examples examples/*, $(folder)/*.pd $(folder)/*.txt)))

# No fast-math, which would hide NaN, and no fused multiply-add, so that every platform gives the same samples.
library.cflags = -std=c11 -O2 -fno-math-errno -ffp-contract=off -fvisibility=hidden \
  -ffunction-sections -fdata-sections -Wall -Wextra -Wshadow $(WERROR)

# For a build that holds all the objects it is given. $(call object.list, SOURCES)
object.list = '-DUNSAMPLED_OBJECTS=$(foreach name, $(subst ~,_tilde,$(notdir $(basename $1))),X($(name)))'
one.binary.cflags = $(call object.list, $(object.sources))
