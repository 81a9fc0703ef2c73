/* The sound: the player on SDL's audio thread. */
#pragma once

#include "telemetry.h"

enum { PARTS = 11 };

extern const char *const part_names[PARTS];

/* Takes the folder of the project. Returns false, with the cause in SDL_GetError(), if the patch is missing.
 */
bool sound_load(const char *project);

/* Starts the audio thread. Returns false, as above, if there is no sound card. */
bool sound_start(void);
void sound_stop(void);

/* None of these waits for the audio thread. */
void sound_send(const Message *message);
void sound_measure(void);
float sound_level_dbfs(int part);
