/* A libFuzzer target. An input picks an object or a scene, its creation flags and its inlets, and then a
 * run of messages, blocks and changes to the host. Words come from the tables, and numbers from their
 * ranges, their edges and all the bit patterns of a float. It runs from the project's top folder. */
#include "core/tuning.h"
#include "rig.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BLOCKS = 64, SAMPLES = MOST_BLOCKS * TICK_FRAMES * 2, BLOCK_BUDGET = 600 };

/* Full scale at the highest gain, 24 dB. */
#define LOUDEST 15.9f

static const char *const scenes[] = {UNSAMPLED_SCENES};
static const uint8_t *input, *input_end;
static char text[1000];

static int pick(int count)
{
    return input < input_end ? *input++ % count : 0;
}

#define PICK(array) ((array)[pick(COUNT(array))])

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + strlen(text), sizeof text - strlen(text), format, arguments);
    va_end(arguments);
}

static void send(void)
{
    if (getenv("FUZZ_TRACE"))
        puts(text);
    rig_send(text);
    text[0] = '\0';
}

static float number(float min, float max)
{
    const float edges[] = {min, max, 0, -1, 1, 1e-42f, 1e-20f, 3e38f, -3e38f, INFINITY, -INFINITY, NAN};
    uint32_t bits = 0;
    float any = 0;
    switch (pick(4)) {
    case 0:
        return PICK(edges);
    case 1:
        return blend(min, max, (float)pick(256) / 255);
    case 2:
        return blend(min, max, square(square((float)pick(256) / 255)));
    default:
        for (int i = 0; i < 4; i++)
            bits = bits << 8 | (uint32_t)pick(256);
        memcpy(&any, &bits, sizeof any);
        return any;
    }
}

static void say_numbers(int count, float min, float max)
{
    for (int i = 0; i < count; i++)
        say(" %.9g", (double)number(min, max));
}

static void say_param(const Param *param)
{
    say("%s", param->name);
    if (param->choices)
        say(" %s", param->choices[pick((int)param->max + 1)]);
    else if (param->shape == SHAPE_LIST)
        say_numbers(1 + pick(MAX_LIST), param->min, param->max);
    else
        say_numbers(param->shape == SHAPE_WHEELS && pick(2) ? 1 : param_width(param), param->min, param->max);
}

static void say_layer(const Recipe *recipe)
{
    if (recipe->layers_count > 0 && pick(2))
        say(" %s", recipe->layers[pick(recipe->layers_count)].name);
}

/* A message for this recipe: mostly a right one, and sometimes with something wrong at its end. */
static void say_message(const Recipe *recipe)
{
    static const char *const others[] = {"seed", "print", "bang", "list",    "float",   "symbol",
                                         "dsp",  "solo",  "ramp", "audible", "channels"};
    static const char *const strays[] = {"-", "-seed", "%s%n", "nonsense", "1 2 3 4 5 6 7 8 9 10 11 12 13"};
    int kind = pick(8);
    if (kind == 0 && recipe->events_count > 0) {
        const Event *event = &recipe->events[pick(recipe->events_count)];
        say("%s", event->name);
        for (int i = 0; i < event_argument_count(event); i++)
            say_numbers(1, event->arguments[i].min, event->arguments[i].max);
    } else if (kind == 1) {
        const Param *verdict = &us_verdicts[pick(VERDICTS)];
        say("%s", verdict->name);
        say_layer(recipe);
        say_numbers(1, verdict->min, verdict->max);
    } else if (kind == 2 || recipe->params_count == 0) {
        say("%s", PICK(others));
        say_layer(recipe);
        say_numbers(pick(5), 0, 100);
    } else if (kind == 3) {
        say("ramp ");
        say_param(&recipe->params[pick(recipe->params_count)]);
        say_numbers(1, 0, 1000);
    } else {
        say_param(&recipe->params[pick(recipe->params_count)]);
    }
    if (pick(32) == 31)
        say(" %s", PICK(strays));
}

/* A scene gets the messages of any recipe, sometimes addressed to the part of that name. */
static void say_to(const Recipe *recipe)
{
    if (!recipe) {
        recipe = &rig_recipes[pick(rig_recipe_count)];
        if (pick(4) == 3)
            say("%.*s ", (int)strlen(recipe->name) - 1, recipe->name);
    }
    say_message(recipe);
}

/* Audio inlets get a tone or a signal, and a parameter's inlet a signal or messages. */
static void feed(const Recipe *recipe)
{
    int inlet = 0;
    for (; inlet < recipe->audio_inlets; inlet++)
        rig_connect(pick(2) ? RIG_TONE : RIG_SIGNAL0 + inlet, 0, RIG_BOX, inlet);
    for (int i = 0; i < recipe->params_count && recipe->params[i].inlet != NO_INLET; i++, inlet++) {
        if (recipe->params[i].inlet == SIGNAL_INLET && pick(4) == 3)
            rig_connect(RIG_SIGNAL0 + inlet % 2, 0, RIG_BOX, inlet);
        else if (inlet > 0)
            rig_connect(RIG_IN1, 0, RIG_BOX, inlet);
    }
}

static void create(const Recipe *recipe, const char *name)
{
    say("%s", name);
    for (int flags = pick(4); flags > 0; flags--) {
        say(" -");
        say_to(recipe);
    }
    say_numbers(pick(8) == 7 ? pick(4) : 0, 0, 1000);
    if (getenv("FUZZ_TRACE"))
        puts(text);
    rig_open(text, recipe ? recipe_outlet_count(recipe) : 2);
    text[0] = '\0';
    if (recipe)
        feed(recipe);
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "Failed: %s. Set FUZZ_TRACE=1 and give the saved input, to see how.\n", what);
        abort();
    }
}

static int run(const Recipe *recipe)
{
    static float in[SAMPLES], out[SAMPLES];
    int blocks = 1 + pick(MOST_BLOCKS);
    const Param *first = recipe && recipe->params_count > 0 ? recipe->params : &us_verdicts[GAIN];
    const float values[] = {number(first->min, first->max), number(0, 1)};
    for (int i = 0; i < blocks * TICK_FRAMES * 2; i++)
        in[i] = values[i % 2];
    if (getenv("FUZZ_TRACE"))
        printf("%d blocks of %g and %g\n", blocks, (double)values[0], (double)values[1]);
    rig_counts.allocations = rig_counts.locks = 0;
    rig_run(blocks, in, out);
    require(rig_counts.allocations + rig_counts.locks == 0, "a block allocates nothing and takes no lock");
    require(rig_counts.broken_ticks == 0, "a recipe writes a finite number to every frame");
    for (int i = 0; i < blocks * TICK_FRAMES * 2; i++)
        require(fabsf(out[i]) < (!recipe || i % 2 < recipe->channels ? LOUDEST : INFINITY),
                "the output is finite and below the ceiling");
    return blocks;
}

static void change_host(void)
{
    static const int rates[] = {48000, 8000, 11025, 22050, 44100, 96000, 192000};
    static const char *const changes[] = {
        "pd dsp 0",         "pd dsp 1",           "block 0",           "block 1",
        "block set 1 1 1",  "block set 4 1 1",    "block set 64 1 1",  "block set 4096 1 1",
        "block set 64 1 2", "block set 64 1 0.5", "block set 256 1 1", "pd-crowd obj 0 0 sig~"};
    if (pick(3) == 0) {
        int rate = PICK(rates);
        if (getenv("FUZZ_TRACE"))
            printf("rate %d\n", rate);
        rig_set_rate(rate);
    } else {
        say("%s", PICK(changes));
        send();
    }
}

/* Pd never frees the paths that a scene's [declare] adds to its list, nor the cords within a [clone]. */
// NOLINTBEGIN(bugprone-reserved-identifier): the linker and LeakSanitizer choose these names
void __lsan_disable(void), __lsan_enable(void);
void *__real_namelist_append(void *list, const char *name, int allow_twice);

void *__wrap_namelist_append(void *list, const char *name, int allow_twice)
{
    __lsan_disable();
    list = __real_namelist_append(list, name, allow_twice);
    __lsan_enable();
    return list;
}

void *__real_obj_connect(void *source, int outlet, void *sink, int inlet);

void *__wrap_obj_connect(void *source, int outlet, void *sink, int inlet)
{
    __lsan_disable();
    void *cord = __real_obj_connect(source, outlet, sink, inlet);
    __lsan_enable();
    return cord;
}
// NOLINTEND(bugprone-reserved-identifier)

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    rig_start(".");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input = data;
    input_end = data + size;
    int box = pick(rig_recipe_count + COUNT(scenes));
    const Recipe *recipe = box < rig_recipe_count ? &rig_recipes[box] : NULL;
    rig_set_rate(48000);
    create(recipe, recipe ? recipe->name : scenes[box - rig_recipe_count]);
    rig_send("pd dsp 1");
    for (int blocks = 0; input < input_end && blocks < BLOCK_BUDGET;) {
        int kind = pick(16);
        if (kind < 5) {
            blocks += run(recipe);
        } else if (kind == 5) {
            change_host();
        } else if (kind == 6) {
            say("in1 list");
            say_numbers(1 + pick(4), 0, 1);
            send();
        } else {
            say("in0 ");
            say_to(recipe);
            send();
        }
        rig_console[0] = '\0';
    }
    rig_close();
    return 0;
}
