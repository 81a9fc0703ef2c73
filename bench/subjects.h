/* What there is to time. Objects and scenes are found in the library's folder, and describe themselves. */
#pragma once

#include <stdbool.h>

enum { NAME_SIZE = 1024, MOST_SUBJECTS = 256, MOST_LEVELS = 64 };

/* An object, a scene or any other patch. */
typedef struct {
    char label[NAME_SIZE], box[NAME_SIZE];
    const char *workout, *rest;      /* telemetry; NULL if it takes none */
    const char *levels[MOST_LEVELS]; /* the parameters that a game would send in every frame */
    int level_count, audio_inlets;
    const char *signal; /* the parameter at its first inlet, if that takes a signal */
    double signal_default;
    bool recorded; /* the workout is a whole drive, to be played once and as it is */
} Subject;

/* Finds the objects and then the scenes, and returns how many. libpd must be able to load them. */
int find_subjects(const char *library_folder, const Subject **found);

/* One of those by its name, or a patch or a telemetry file by its path. */
const Subject *subject_for(const char *word);
