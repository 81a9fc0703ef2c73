/* The benchmark: main.c chooses what to time, report.c makes the tables, trial.c writes the patch for one
 * measurement, and hosts.c runs it in Pd or in libpd. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { RATE = 48000, BLOCK = 64, CROWD = 256, NAME_SIZE = 1024, MOST_SUBJECTS = 128 };

/* An object, a scene or any other patch. */
typedef struct {
    char label[NAME_SIZE], box[NAME_SIZE];
    const char *workout, *rest; /* telemetry; NULL if it takes none */
    const char *signal;         /* the parameter at its first inlet, if that takes a signal */
    bool audio_inlets;
    bool recorded; /* the workout is a whole drive, to be played once and as it is */
} Subject;

typedef enum { BY_MESSAGES, BY_SIGNAL, AT_REST } Drive;

typedef struct {
    const Subject *subject;
    Drive drive;
    int copies, block_size, laps;
} Trial;

/* Writes trial.pd and its score into the working folder, with the copies of the subject or with only
 * what drives them. Returns the length of a lap in blocks. A lap of warming up comes first. */
int write_trial(const Trial *trial, bool with_subject, bool quit);

typedef struct {
    double busy_ns, idle_ns; /* a frame, for one copy: with the subject, and with only what drives it */
    double worst_ns;         /* their difference in the 99.9th-percentile block; libpd only */
    double kilobytes;        /* for one copy; libpd only */
} Cost;

void hosts_init(const char *library_folder);
Cost cost_in_pd(const Trial *trial);
Cost cost_in_libpd(const Trial *trial);

/* Times the subjects against the book's wind, and prints a table for each host. */
void report(const Subject *book, const Subject **subjects, int count, int rounds);

_Noreturn void give_up(const char *what, const char *why);
FILE *open_or_give_up(const char *path, const char *mode);
