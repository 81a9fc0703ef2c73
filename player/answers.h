/* What travels back from the audio thread: the newest value under each name, and one line of the console. */
#pragma once

#include "pd/atoms.h"
#include <stdatomic.h>

/* The name of the [receive] through which a patch answers. */
#define ANSWERS "unsampled"

enum { MOST_ANSWERS = 128 };

typedef enum { NO_COMPLAINT, HAS_COMPLAINT, READING_COMPLAINT } ComplaintState;

/* It starts as zeros. */
typedef struct {
    atomic_int count;
    const char *name[MOST_ANSWERS];
    _Atomic float value[MOST_ANSWERS];
    _Atomic ComplaintState state;
    Sentence complaint;
} Answers;

/* These two are for the thread that runs the patch. `name` must be a symbol's. */
void us_answers_note(Answers *answers, const char *name, float value);
void us_answers_complain(Answers *answers, const char *text);

float us_answers_read(const Answers *answers, const char *name);
bool us_answers_take_complaint(Answers *answers, Sentence *complaint);
