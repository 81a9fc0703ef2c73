/* One box in an instance of Pd of its own. */
#pragma once

#include "answers.h"
#include "vocabulary.h"

enum { BLOCK_FRAMES = 64 };

typedef struct {
    t_pd listener; /* to ANSWERS */
    t_pdinstance *pd;
    t_pd *inlet;                   /* NULL if the box has none */
    t_sample *samples;             /* a block of the left side, and one of the right */
    t_canvas *canvas, *pd_patches; /* the box's, and the first of those that Pd keeps for itself */
    bool is_own;                   /* the user's patch, which may take more than it describes */
    t_symbol **receivers;
    int receiver_count;
    Vocabulary vocabulary;
    Vocabulary *asked; /* while it is being learned */
    bool asked_for_values;
    Sentence last_box; /* which Pd has shown before saying that it could not create it */
    Answers answers;
} Sound;

/* Any thread may call these two, while other sounds play. `sound` starts as zeros. */
bool us_sound_open(Sound *sound, const char *box, int rate, Sentence *fault);
void us_sound_close(Sound *sound);

/* The [receive] of that name in the user's patch, or NULL. For any thread. */
t_symbol *us_sound_receiver(const Sound *sound, const char *name);

/* The sound's instance must be the current one. */
void us_sound_tell(Sound *sound, const Message *message);
