/* One measurement, as a patch and a score. */
#pragma once

#include "subjects.h"

enum { RATE = 48000, BLOCK = 64 };

typedef enum { BY_MESSAGES, BY_SIGNAL, AT_REST } Drive;

typedef struct {
    const Subject *subject;
    Drive drive;
    int copies, block_size, laps;
    double warm_up_ms, lap_ms; /* a recorded drive takes as long as it is */
} Trial;

typedef struct {
    int warm_up, lap;
} Blocks;

/* Writes trial.pd and its score into the working folder, with the copies of the subject or with only
 * what drives them. */
Blocks write_trial(const Trial *trial, bool with_subject, bool quit);
