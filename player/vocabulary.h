/* The messages that a box takes, as it describes them on opening. With these, a sender's thread can refuse a
 * wrong message without asking Pd. Every name is a symbol's, and so lasts for ever. */
#pragma once

#include "message.h"
#include "pd/atoms.h"
#include "unsampled_player.h"

typedef struct Vocabulary {
    const char *name; /* the box's, or NULL if it has not described itself */
    int channels;
    unsampled_parameter *rows;
    const char **layers;
    struct Part {
        const char *name;
        struct Vocabulary *vocabulary;
    } * parts;
    int row_count, layer_count, part_count;
} Vocabulary;

/* Each takes one message of the answer to `describe`, or to `report`. */
void us_vocabulary_learn(Vocabulary *vocabulary, t_symbol *selector, int argc, const t_atom *argv);
void us_vocabulary_learn_value(Vocabulary *vocabulary, t_symbol *selector, int argc, const t_atom *argv);

void us_vocabulary_clear(Vocabulary *vocabulary);

typedef enum { IS_WRONG, IS_VALUE, IS_EVENT, IS_UNKNOWN } Meaning;

/* Says what is wrong or unknown in `fault`. It also completes the message: a choice's index becomes its name,
 * and a question gets a receiver for its answer. */
Meaning us_vocabulary_check(const Vocabulary *vocabulary, Message *message, Sentence *fault);
