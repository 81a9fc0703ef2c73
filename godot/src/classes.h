/* The add-on's two classes: a stream holds a sound's settings, and each playback of it a player. */
#pragma once

#include "settings.h"
#include <pthread.h>
#include <stdatomic.h>

#define STREAM_CLASS "AudioStreamUnsampled"
#define PLAYBACK_CLASS "AudioStreamPlaybackUnsampled"

typedef struct Playback Playback;

typedef struct {
    GDExtensionObjectPtr object;
    Settings settings;
    Playback *playbacks;
} Stream;

struct Playback {
    GDExtensionObjectPtr object;
    Stream *stream; /* NULL once that is gone, or has another sound */
    Playback *next;
    unsampled_player *player;
    int rate;
    atomic_bool is_playing;
    atomic_bool is_behind; /* values were refused while it was paused */
    _Atomic int64_t frames;
};

/* Guards every stream and its list. The audio thread only ever tries it. */
extern pthread_mutex_t streams_lock;

void stream_register(void);
void playback_register(void);

/* The caller must not hold the lock. */
GDExtensionObjectPtr playback_new(Stream *stream);

/* The stream's properties, for the inspector. */
const GDExtensionPropertyInfo *properties_new(const Settings *settings, uint32_t *count);
void properties_free(void *stream, const GDExtensionPropertyInfo *list, uint32_t count);
GDExtensionVariantType property_type(const unsampled_parameter *row);
