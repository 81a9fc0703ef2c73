#include "vocabulary.h"
#include "pd/describe.h"
#include <stdlib.h>

/* Adds a zeroed item to an array, and points to it. NULL if there is no memory. */
#define APPEND(array, count) grown((void **)&(array), &(count), sizeof *(array))

static void *grown(void **array, int *count, size_t size)
{
    char *longer = realloc(*array, (size_t)(*count + 1) * size);
    if (!longer)
        return NULL;
    *array = longer;
    return memset(longer + (size_t)(*count)++ * size, 0, size);
}

static const char *word_at(int index, int argc, const t_atom *argv)
{
    return atom_getsymbolarg(index, argc, argv)->s_name;
}

/* A choice's name may come as a number, as a gear's does. */
static const char *choice_at(int index, const t_atom *argv)
{
    char text[32];
    atom_string(&argv[index], text, sizeof text);
    return argv[index].a_type == A_SYMBOL ? argv[index].a_w.w_symbol->s_name : gensym(text)->s_name;
}

static void learn_parameter(unsampled_parameter *row, int argc, const t_atom *argv)
{
    static const char *const shapes[] = {
        [UNSAMPLED_NUMBER] = "number", [UNSAMPLED_WHOLE_NUMBER] = "whole", [UNSAMPLED_WHEELS] = "wheels",
        [UNSAMPLED_POINT] = "point",   [UNSAMPLED_LIST] = "list",          [UNSAMPLED_CHOICE] = "choice"};
    for (unsampled_kind kind = 0; kind <= UNSAMPLED_CHOICE; kind++)
        if (strcmp(word_at(ROW_SHAPE, argc, argv), shapes[kind]) == 0)
            row->kind = kind;
    row->min = atom_getfloatarg(ROW_MIN, argc, argv);
    row->max = atom_getfloatarg(ROW_MAX, argc, argv);
    row->unit = word_at(ROW_UNIT, argc, argv);
    row->meaning = word_at(ROW_MEANING, argc, argv);
    row->count = 1;
    if (strcmp(word_at(ROW_SHAPE, argc, argv), "choices") == 0)
        row->kind = UNSAMPLED_CHOICE, row->count = LANES;
    if (row->kind == UNSAMPLED_CHOICE) {
        const char **choices = calloc((size_t)argc, sizeof *choices);
        for (int i = ROW_CHOICES; choices && i < argc; i++)
            choices[i - ROW_CHOICES] = choice_at(i, argv);
        row->choices = choices;
        row->max = choices ? (float)(argc - ROW_CHOICES - 1) : -1;
    }
}

/* NAME MEANING, and then NAME MIN MAX UNIT for each argument */
static void learn_event(unsampled_parameter *row, int argc, const t_atom *argv)
{
    row->kind = UNSAMPLED_EVENT;
    row->meaning = word_at(1, argc, argv);
    row->count = (argc - 2) / 4;
    row->unit = row->count ? word_at(argc - 1, argc, argv) : "";
    row->min = row->count ? atom_getfloatarg(argc - 3, argc, argv) : 0;
    row->max = row->count ? atom_getfloatarg(argc - 2, argc, argv) : 0;
}

void us_vocabulary_learn(Vocabulary *v, t_symbol *selector, int argc, const t_atom *argv)
{
    const char *name = word_at(0, argc, argv);
    if (is_named(selector, "box")) {
        v->name = name;
        v->channels = (int)atom_getfloatarg(1, argc, argv);
    } else if (is_named(selector, "parameter") || is_named(selector, "event")) {
        unsampled_parameter *row = APPEND(v->rows, v->row_count);
        if (row) {
            row->name = name;
            (is_named(selector, "event") ? learn_event : learn_parameter)(row, argc, argv);
        }
    } else if (is_named(selector, "layer")) {
        const char **layer = APPEND(v->layers, v->layer_count);
        if (layer)
            *layer = name;
    } else if (is_named(selector, "part")) {
        struct Part *part = APPEND(v->parts, v->part_count);
        if (part)
            part->name = name;
    }
}

void us_vocabulary_learn_value(Vocabulary *v, t_symbol *selector, int argc, const t_atom *argv)
{
    for (unsampled_parameter *row = v->rows; row < v->rows + v->row_count; row++) {
        if (row->name != selector->s_name || (size_t)argc > sizeof row->values / sizeof *row->values)
            continue;
        if (!row->choices) {
            row->count = argc;
            for (int i = 0; i < argc; i++)
                row->values[i] = atom_getfloat(&argv[i]);
        }
        for (int wheel = 0; row->choices && argc > 0 && wheel < row->count; wheel++)
            for (int i = 0; row->choices[i]; i++)
                if (row->choices[i] == choice_at(wheel % argc, argv))
                    row->values[wheel] = (float)i;
    }
}

void us_vocabulary_clear(Vocabulary *v)
{
    for (int i = 0; i < v->row_count; i++)
        free((void *)v->rows[i].choices);
    for (int i = 0; i < v->part_count; i++) {
        if (v->parts[i].vocabulary)
            us_vocabulary_clear(v->parts[i].vocabulary);
        free(v->parts[i].vocabulary);
    }
    free(v->rows);
    free((void *)v->layers);
    free(v->parts);
    *v = (Vocabulary){0};
}
