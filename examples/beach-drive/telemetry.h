/* Which physical quantity becomes which message, for the sound and for the recording alike. */
#pragma once

#include "world.h"
#include <stdio.h>

enum { STEPS_PER_FRAME = 10, LEVEL_WIDTH = 4, MOST_LEVELS = 32 };

/* In each step the key may turn, and each wheel may have a pulse of its brake and a stone. */
enum { MOST_MESSAGES = 1 + MOST_LEVELS + STEPS_PER_FRAME * (1 + 2 * WHEELS) };

#define FRAME_SECONDS (STEPS_PER_FRAME * STEP_SECONDS)

typedef struct {
    const char *name;
    int count;
    float values[LEVEL_WIDTH];
} Message;

/* It starts as zeros. */
typedef struct {
    long steps;
    bool engine_on;
    float level[MOST_LEVELS][LEVEL_WIDTH], told[MOST_LEVELS][LEVEL_WIDTH];
    struct {
        double damper[WHEELS], accel;
        bool on_ground[WHEELS], on_sand[WHEELS];
        Message event[MOST_MESSAGES];
        int events;
    } gathered; /* over the steps of a frame */
} Telemetry;

/* The levels that have changed in a frame, and then its events. */
typedef struct {
    Message message[MOST_MESSAGES];
    int count;
} Frame;

/* Call it after each step of the world. Returns true, and fills `frame`, when that completes one. */
bool telemetry_step(Telemetry *telemetry, const World *world, Frame *frame);

/* A frame as Pd text, and then the wait for the next. */
void telemetry_write(const Frame *frame, FILE *file);
