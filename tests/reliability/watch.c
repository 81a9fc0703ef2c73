/* What the rig sees. The linker sends each call of NAME to __wrap_NAME, and __real_NAME is the original. */
#include "pd/object.h"
#include "rig.h"
#include <malloc.h>
#include <pthread.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAP(type, name, ...)                                                                                \
    type __real_##name(__VA_ARGS__);                                                                         \
    type __wrap_##name(__VA_ARGS__)

enum { MOST_RECIPES = 256 };

RigCounts rig_counts;
bool rig_is_counting;
Recipe rig_recipes[MOST_RECIPES];
int rig_recipe_count;
static const Recipe *originals[MOST_RECIPES];

static void *allocated(void *memory)
{
    rig_counts.allocations += rig_is_counting;
    rig_counts.live_allocations += memory != NULL;
    rig_counts.live_bytes += (long)malloc_usable_size(memory);
    return memory;
}

static void *released(void *memory)
{
    rig_counts.allocations += rig_is_counting && memory;
    rig_counts.live_allocations -= memory != NULL;
    rig_counts.live_bytes -= (long)malloc_usable_size(memory);
    return memory;
}

WRAP(void *, malloc, size_t size)
{
    return allocated(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return allocated(__real_calloc(count, size));
}

WRAP(void *, realloc, void *memory, size_t size)
{
    return allocated(__real_realloc(released(memory), size));
}

WRAP(void, free, void *memory)
{
    __real_free(released(memory));
}

WRAP(int, pthread_mutex_lock, pthread_mutex_t *mutex)
{
    rig_counts.locks += rig_is_counting;
    return __real_pthread_mutex_lock(mutex);
}

WRAP(int, pthread_rwlock_wrlock, pthread_rwlock_t *lock)
{
    rig_counts.locks += rig_is_counting;
    return __real_pthread_rwlock_wrlock(lock);
}

/* One block, without the lock that libpd holds around it. */
WRAP(void, sched_tick, void)
{
    rig_is_counting = true;
    __real_sched_tick();
    rig_is_counting = false;
}

WRAP(void, us_dsp, Object *x, t_signal **signals)
{
    __real_us_dsp(x, signals);
    for (int inlet = 0; inlet < MAX_INLETS; inlet++)
        for (int outlet = 0; outlet < x->instance->outlet_count; outlet++)
            rig_counts.shared_buffers += x->in[inlet] == x->out[outlet] ||
                                         (inlet < MAX_AUDIO_INLETS && x->audio[inlet] == x->out[outlet]);
}

/* The ceiling turns NaN into silence and a runaway into a square wave, so this looks before it. */
static Activity watched_render(void *state, Tick *tick)
{
    const Instance *instance = instance_of(tick);
    const Recipe *recipe = originals[instance->recipe - rig_recipes];
    int outlet_count = recipe_outlet_count(recipe);
    for (int outlet = 0; outlet < outlet_count; outlet++) /* a NaN shows where nothing was written */
        memset(tick->out[outlet], 0xff, TICK_FRAMES * sizeof(float));

    Activity activity = recipe->render(state, tick);
    quad_int broken = {0};
    quad peak = quad_of(rig_counts.raw_peak);
    for (int outlet = 0; outlet < outlet_count && activity == SOUNDING; outlet++) {
        for (int i = 0; i < TICK_QUADS; i++) {
            broken |= ~(quad_abs(tick->out[outlet][i]) < INFINITY);
            if (outlet < recipe->channels)
                peak = quad_max(quad_abs(tick->out[outlet][i]), peak);
        }
    }
    rig_counts.broken_ticks += quad_any(broken);
    rig_counts.raw_peak = greater(greater(peak[0], peak[1]), greater(peak[2], peak[3]));
    return activity;
}

WRAP(void, us_register, const Recipe *recipe)
{
    Recipe *watched = &rig_recipes[rig_recipe_count];
    originals[rig_recipe_count++] = recipe;
    *watched = *recipe;
    watched->render = watched_render;
    __real_us_register(watched);
}
// NOLINTEND(bugprone-reserved-identifier)
