/* A libpd host that holds one box and watches what it does. The tests load it as a shared library, and
 * the fuzzer links it. Unlike a patch it can send NaN, and like any libpd it does not flush subnormals.
 *
 * It sees inside through the linker's --wrap, so the library under test is the one that users get. */
#pragma once

#include "core/instance.h"

typedef struct {
    long allocations, locks;           /* during messages and blocks, by the library or by Pd for it */
    long live_allocations, live_bytes; /* made by Pd and the library, and not yet freed */
    long underflows;                   /* calls of rig_run() in which some result was subnormal */
    long broken_ticks;                 /* in which a recipe gave NaN or infinity, or left a frame unwritten */
    long shared_buffers;               /* times that Pd gave an inlet and an outlet one buffer */
    float raw_peak;                    /* of the recipes' sound, before the ceiling */
} RigCounts;

extern RigCounts rig_counts;

/* What Pd has printed. The caller empties it. */
extern char rig_console[1 << 16];

extern Recipe rig_recipes[];
extern int rig_recipe_count;

/* `root` is the project's top folder. */
void rig_start(const char *root);

/* Opens rig.pd with this box in it, as object RIG_BOX of the subpatch `subject`. The receivers in0 and in1
 * reach its inlets, once connected, and `block` reaches its switch~. Its first two outlets are heard.
 * DSP is off until it is started, and after closing. */
void rig_open(const char *box, int outlet_count);
void rig_close(void);

/* The objects that `subject` starts with. */
enum { RIG_SIGNAL0, RIG_SIGNAL1, RIG_OUT0, RIG_OUT1, RIG_IN0, RIG_IN1, RIG_TONE, RIG_BOX = 11 };

void rig_connect(int source, int outlet, int sink, int inlet);
void rig_set_rate(int rate);

/* "RECEIVER SELECTOR ATOMS...". Whatever strtof() reads is a number, "nan" and "inf" too. */
void rig_send(const char *text);

/* Blocks of 64 frames, with two interleaved channels in and out. */
void rig_run(int blocks, const float *in, float *out);

/* Whether allocations and locks are being counted. */
extern bool rig_is_counting;
