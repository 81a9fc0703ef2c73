/* Godot resamples a playback, which gives `pitch_scale` and the Doppler shift of its 3D nodes. */
#include "classes.h"
#include <stdlib.h>

#define PARENT "AudioStreamPlaybackResampled"
#define HASH_OF_GET_MIX_RATE 1740695150
#define HASH_OF_BEGIN_RESAMPLE 3218959716

typedef const GDExtensionConstTypePtr *Arguments;

static int mix_rate(void)
{
    Name name = name_new("AudioServer");
    double rate = 0;
    call_method(godot.global_get_singleton(&name), "AudioServer", "get_mix_rate", HASH_OF_GET_MIX_RATE, NULL,
                &rate);
    name_free(&name);
    return (int)rate;
}

static GDExtensionObjectPtr create_for(Stream *stream, bool notify)
{
    Playback *playback = calloc(1, sizeof *playback);
    if (!playback)
        return NULL;
    playback->rate = mix_rate();
    playback->object = object_new(PARENT, PLAYBACK_CLASS, playback, notify);
    if (stream) {
        pthread_mutex_lock(&streams_lock);
        playback->player = stream->settings.model ? settings_open(&stream->settings, playback->rate) : NULL;
        settings_send(&stream->settings, playback->player, false);
        playback->stream = stream;
        playback->next = stream->playbacks;
        stream->playbacks = playback;
        pthread_mutex_unlock(&streams_lock);
    }
    return playback->object;
}

GDExtensionObjectPtr playback_new(Stream *stream)
{
    return create_for(stream, true);
}

static GDExtensionObjectPtr create(void *unused, GDExtensionBool notify)
{
    (void)unused;
    return create_for(NULL, notify);
}

static void destroy(void *unused, void *instance)
{
    (void)unused;
    Playback *playback = instance;
    pthread_mutex_lock(&streams_lock);
    for (Playback **link = playback->stream ? &playback->stream->playbacks : NULL; link;
         link = &(*link)->next) {
        if (*link == playback) {
            *link = playback->next;
            break;
        }
    }
    pthread_mutex_unlock(&streams_lock);
    unsampled_close(playback->player);
    free(playback);
}

static void start(void *instance, Arguments arguments, void *result)
{
    (void)arguments, (void)result;
    Playback *playback = instance;
    playback->is_playing = playback->player != NULL;
    call_method(playback->object, PARENT, "begin_resample", HASH_OF_BEGIN_RESAMPLE, NULL, NULL);
}

static void stop(void *instance, Arguments arguments, void *result)
{
    (void)arguments, (void)result;
    ((Playback *)instance)->is_playing = false;
}

static void ignore(void *instance, Arguments arguments, void *result)
{
    (void)instance, (void)arguments, (void)result;
}

static void is_playing(void *instance, Arguments arguments, void *result)
{
    (void)arguments;
    *(GDExtensionBool *)result = ((Playback *)instance)->is_playing;
}

static void get_position(void *instance, Arguments arguments, void *result)
{
    (void)arguments;
    *(double *)result = (double)((Playback *)instance)->frames / ((Playback *)instance)->rate;
}

static void get_rate(void *instance, Arguments arguments, void *result)
{
    (void)arguments;
    *(double *)result = ((Playback *)instance)->rate;
}

static void catch_up(Playback *playback)
{
    if (playback->is_behind && pthread_mutex_trylock(&streams_lock) == 0) {
        playback->is_behind =
            playback->stream && !settings_send(&playback->stream->settings, playback->player, true);
        pthread_mutex_unlock(&streams_lock);
    }
}

/* Godot ends a playback that gives fewer frames than it asked for. */
static void mix(void *instance, Arguments arguments, void *result)
{
    Playback *playback = instance;
    int64_t frames = playback->is_playing ? *(const int64_t *)arguments[1] : 0;
    unsampled_render(playback->player, *(float *const *)arguments[0], (int)frames);
    catch_up(playback);
    playback->frames += frames;
    *(int64_t *)result = frames;
}

static GDExtensionClassCallVirtual find_virtual(void *unused, GDExtensionConstStringNamePtr name,
                                                uint32_t hash)
{
    (void)unused, (void)hash;
    static const struct {
        const char *name;
        GDExtensionClassCallVirtual function;
    } virtuals[] = {{"_start", start},
                    {"_stop", stop},
                    {"_seek", ignore},
                    {"_is_playing", is_playing},
                    {"_get_playback_position", get_position},
                    {"_get_stream_sampling_rate", get_rate},
                    {"_mix_resampled", mix}};
    for (size_t i = 0; i < sizeof virtuals / sizeof *virtuals; i++)
        if (name_is(name, virtuals[i].name))
            return virtuals[i].function;
    return NULL;
}

void playback_register(void)
{
    register_class(PLAYBACK_CLASS, PARENT,
                   &(GDExtensionClassCreationInfo4){.is_exposed = true,
                                                    .create_instance_func = create,
                                                    .free_instance_func = destroy,
                                                    .get_virtual_func = find_virtual});
}
