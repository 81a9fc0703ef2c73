#include "trial.h"
#include "files.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_MS (1000.0 / 60)
#define BLOCK_MS (1000.0 * BLOCK / RATE)

/* Values wander by this share, so that nothing can rest on a constant. */
#define WOBBLE 0.03

enum { MOST_VALUES = 4 };

/* The last values of a message, to send again in every frame as a game would. */
typedef struct {
    char name[32];
    double value[MOST_VALUES];
    int count;
} Level;

typedef struct {
    FILE *file;
    const Trial *trial;
    double now_ms, next_frame_ms;
    Level level[MOST_LEVELS];
    int level_count;
} Score;

static bool is_level(const Subject *subject, const char *name)
{
    for (int i = 0; i < subject->level_count; i++)
        if (strcmp(name, subject->levels[i]) == 0)
            return true;
    return false;
}

static bool is_sent_as_signal(const Score *score, const char *name)
{
    return score->trial->drive == BY_SIGNAL && strcmp(name, score->trial->subject->signal) == 0;
}

static void send(Score *score, const char *line, int length)
{
    Level level = {0};
    int used = 0;
    (void)sscanf(line, "%31[^; ]%n", level.name, &used);
    (void)fprintf(score->file, "%s %.*s;\n", is_sent_as_signal(score, level.name) ? "signal" : "subject",
                  length, line);
    if (score->trial->drive != BY_MESSAGES || !is_level(score->trial->subject, level.name))
        return;
    for (char *at = (char *)line + used; at + strspn(at, " ") < line + length && level.count < MOST_VALUES;)
        level.value[level.count++] = strtod(at, &at);
    int slot = 0;
    while (slot < score->level_count && strcmp(score->level[slot].name, level.name) != 0)
        slot++;
    score->level[slot] = level;
    score->level_count += slot == score->level_count;
}

static void wait_until(Score *score, double ms)
{
    while (score->level_count > 0 && score->next_frame_ms < ms) {
        (void)fprintf(score->file, "%.6f;\n", fmax(score->next_frame_ms - score->now_ms, 0));
        score->now_ms = fmax(score->next_frame_ms, score->now_ms);
        score->next_frame_ms += FRAME_MS;
        for (const Level *level = score->level; level < score->level + score->level_count; level++) {
            (void)fprintf(score->file, "subject %s", level->name);
            for (int i = 0; i < level->count; i++)
                (void)fprintf(score->file, " %g", level->value[i] * (1 + WOBBLE * sin(score->now_ms / 300)));
            (void)fprintf(score->file, ";\n");
        }
    }
    (void)fprintf(score->file, "%.6f;\n", ms - score->now_ms);
    score->now_ms = ms;
}

/* Plays telemetry once, but not beyond `end_ms`. Returns whether any time passed. */
static bool play(Score *score, const char *text, double end_ms)
{
    double start_ms = score->now_ms;
    while (text && score->now_ms < end_ms) {
        text += strspn(text, "; \r\n");
        int length = (int)strcspn(text, ";");
        if (length == 0)
            break;
        if (isdigit((unsigned char)*text))
            wait_until(score, fmin(score->now_ms + strtod(text, NULL), end_ms));
        else
            send(score, text, length);
        text += length;
    }
    return score->now_ms > start_ms;
}

/* A subject that is to rest works while it warms up, and is told to rest at the end of that. */
static int write_lap(FILE *file, const Trial *trial, bool warming_up)
{
    const Subject *subject = trial->subject;
    Score score = {.file = file, .trial = trial};
    double lap_ms = warming_up ? trial->warm_up_ms : trial->lap_ms;
    /* Laps that repeat exactly let the host tell a costly block from an interrupted one. */
    if (subject->workout && trial->copies == 1 && trial->drive != AT_REST)
        (void)fprintf(file, "subject seed 1;\n");
    if (subject->recorded)
        play(&score, subject->workout, INFINITY);
    else if (warming_up || trial->drive != AT_REST)
        while (play(&score, subject->workout, lap_ms))
            continue;
    if (warming_up && trial->drive == AT_REST) {
        wait_until(&score, lap_ms);
        play(&score, subject->rest, INFINITY);
    }
    int blocks = (int)ceil(fmax(score.now_ms, lap_ms) / BLOCK_MS - 1e-6);
    wait_until(&score, blocks * BLOCK_MS);
    (void)fprintf(file, "lap bang;\n");
    return blocks;
}

static void write_patch(const Trial *trial, bool with_subject)
{
    enum { MESSAGES, NOISE, SIGNAL = 7, FIRST_COPY = 9 };
    FILE *file = open_or_give_up("trial.pd", "w");
    (void)fprintf(file,
                  "#N canvas 0 0 400 300 12;\n#N canvas 0 0 400 300 copies 0;\n"
                  "#X obj 0 0 r subject;\n#X obj 0 0 noise~;\n#X obj 0 0 block~ %d;\n"
                  "#X obj 0 0 r signal;\n#X obj 0 0 route %s;\n#X obj 0 0 phasor~ 0.5;\n"
                  "#X obj 0 0 +~ %g;\n#X obj 0 0 *~ 0;\n"
                  "#X obj 0 0 * %g;\n#X connect 3 0 4 0;\n#X connect 4 0 8 0;\n#X connect 8 0 7 1;\n"
                  "#X connect 5 0 6 0;\n#X connect 6 0 7 0;\n",
                  trial->block_size, trial->drive == BY_SIGNAL ? trial->subject->signal : "none",
                  1 / WOBBLE - 0.5, WOBBLE);
    for (int i = FIRST_COPY; with_subject && i < FIRST_COPY + trial->copies; i++) {
        (void)fprintf(file, "#X obj 0 0 %s;\n", trial->subject->box);
        if (trial->subject->workout)
            (void)fprintf(file, "#X connect %d 0 %d 0;\n", MESSAGES, i);
        if (trial->drive == BY_SIGNAL)
            (void)fprintf(file, "#X connect %d 0 %d 0;\n", SIGNAL, i);
        for (int inlet = 0; inlet < trial->subject->audio_inlets; inlet++)
            (void)fprintf(file, "#X connect %d 0 %d %d;\n", NOISE, i, inlet);
    }
    (void)fprintf(file, "#X restore 0 0 pd copies;\n"
                        "#X obj 0 0 loadbang;\n#X msg 0 0 read score.txt \\, bang;\n#X obj 0 0 qlist;\n"
                        "#X obj 0 0 r lap;\n#X obj 0 0 t b b;\n#X obj 0 0 realtime;\n#X obj 0 0 print lap;\n"
                        "#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n#X connect 4 0 5 0;\n"
                        "#X connect 5 0 6 0;\n#X connect 5 1 6 1;\n#X connect 6 0 7 0;\n");
    (void)fclose(file);
}

Blocks write_trial(const Trial *trial, bool with_subject, bool quit)
{
    write_patch(trial, with_subject);
    FILE *file = open_or_give_up("score.txt", "w");
    (void)fprintf(file, "pd dsp 1;\n");
    if (trial->drive == BY_SIGNAL)
        (void)fprintf(file, "signal %s %g;\n", trial->subject->signal, trial->subject->signal_default);
    Blocks blocks = {.warm_up = write_lap(file, trial, true)};
    for (int lap = 0; lap < trial->laps; lap++)
        blocks.lap = write_lap(file, trial, false);
    (void)fprintf(file, "%s", quit ? "pd quit;\n" : "");
    (void)fclose(file);
    return blocks;
}
