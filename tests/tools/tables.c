/* Prints every recipe's tables as JSON, one object a line, for the tests that walk them. */
#include "core/instance.h"
#include "pd/unsampled.h"
#include <stdio.h>

static void text(const char *key, const char *value)
{
    printf("\"%s\": \"%s\", ", key, value ? value : "");
}

static void print_param(const Param *p)
{
    static const char *const inlets[] = {"", "message", "signal"};
    printf("{");
    text("name", p->name);
    text("unit", p->unit);
    text("meaning", p->meaning);
    text("shape", shape_name(p->shape));
    text("inlet", inlets[p->inlet]);
    printf("\"min\": %g, \"max\": %g, \"default\": %g, \"smoothing\": %g, ", p->min, p->max, p->initial,
           p->smoothing);
    printf("\"can_ramp\": %d, \"has_presets\": %d, ", param_can_ramp(p), p->presets != NULL);
    printf("\"whole\": %d, \"sizes_memory\": %d, \"may_refuse\": %d, \"choices\": [", p->whole,
           p->sizes_memory, p->refuse != NULL);
    for (int i = 0; p->choices && i <= (int)p->max; i++)
        printf("%s\"%s\"", i ? ", " : "", p->choices[i]);
    printf("]}");
}

static void print_event(const Event *event)
{
    printf("{");
    text("name", event->name);
    text("meaning", event->meaning);
    printf("\"arguments\": [");
    for (int i = 0; i < event_argument_count(event); i++) {
        printf(i ? ", {" : "{");
        text("name", event->arguments[i].name);
        text("unit", event->arguments[i].unit);
        printf("\"min\": %g, \"max\": %g}", event->arguments[i].min, event->arguments[i].max);
    }
    printf("]}");
}

void us_register(const Recipe *recipe)
{
    printf("{");
    text("name", recipe->name);
    text("purpose", recipe->purpose);
    printf("\"control_outlets\": [");
    for (int i = 0; i < recipe_outlet_count(recipe) - recipe->channels; i++)
        printf("%s\"%s\"", i ? ", " : "", recipe->control_outlets[i]);
    printf("], ");
    printf("\"settling_seconds\": %g, ", recipe->settling_seconds);
    if (recipe->news.name)
        printf("\"news\": [\"%s\", \"%s\"], ", recipe->news.name, recipe->news.meaning);
    text("workout", recipe->workout);
    text("rest", recipe->rest);
    printf("\"channels\": %d, \"audio_inlets\": %d, \"bytes\": %zu, ", recipe->channels, recipe->audio_inlets,
           us_size(recipe));
    printf("\"fits\": %d, \"params\": [",
           recipe->channels <= MAX_CHANNELS && recipe->audio_inlets <= MAX_AUDIO_INLETS);
    for (int i = 0; i < recipe->params_count; i++) {
        printf("%s", i ? ", " : "");
        print_param(&recipe->params[i]);
    }
    printf("], \"verdicts\": [");
    for (int i = 0, printed = 0; i < VERDICTS; i++) {
        if (recipe_has_verdict(recipe, i)) {
            printf("%s", printed++ ? ", " : "");
            print_param(&us_verdicts[i]);
        }
    }
    printf("], \"events\": [");
    for (int i = 0; i < recipe->events_count; i++) {
        printf("%s", i ? ", " : "");
        print_event(&recipe->events[i]);
    }
    printf("], \"layers\": [");
    for (int i = 0; i < recipe->layers_count; i++)
        printf("%s{\"name\": \"%s\", \"meaning\": \"%s\"}", i ? ", " : "", recipe->layers[i].name,
               recipe->layers[i].meaning);
    printf("]}\n");
}

int main(void)
{
    unsampled_setup();
    return 0;
}
