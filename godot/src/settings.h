/* A stream's sound and its values, which outlast any one playback. Nothing here knows Godot's classes. */
#pragma once

#include "godot.h"
#include <unsampled_player.h>

enum { BOX_BYTES = 1024, MOST_NUMBERS = 12 };

typedef struct {
    Name name;
    const unsampled_parameter *row;
    int count;
    float values[MOST_NUMBERS];
    uint64_t set_at; /* in the order of setting, or 0 if it never was */
} Setting;

/* It starts as zeros. */
typedef struct {
    char sound[BOX_BYTES], preset[BOX_BYTES / 8];
    unsampled_player *model; /* never rendered: it describes the sound, and checks messages. NULL if none */
    Setting *setting;
    int count;
    uint64_t clock;
} Settings;

/* Opens the sound with its preset. NULL, after an error, if that fails. */
unsampled_player *settings_open(const Settings *settings, int rate);

/* Learns the parameters again, after `sound` or `preset` has changed. Values that were set are kept if asked.
 */
void settings_reload(Settings *settings, bool keep_values);

void settings_clear(Settings *settings);
Setting *settings_find(const Settings *settings, const Name *name);

/* Whether it differs from what the sound has by itself. Only those are saved, so a preset decides the rest.
 */
bool setting_is_changed(const Setting *setting);

/* Sends the changed ones, or all that were set, in the order of setting. False if the queue is full. */
bool settings_send(const Settings *settings, unsampled_player *player, bool all);
