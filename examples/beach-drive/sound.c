#include "sound.h"
#include <SDL.h>
#include <unsampled_player.h>

enum { RATE = 48000, CHANNELS = 2, BUFFER_FRAMES = 512, PATH_BYTES = 4096 };

const char *const part_names[PARTS] = {"v8",      "sand",  "suspension", "absbrake", "wheelwater", "splash",
                                       "earwind", "shore", "drone",      "boat",     "parasail"};

static unsampled_player *beach;
static SDL_AudioDeviceID device;

/* The objects keep their last levels, so the sound goes on while the game stalls. */
static void on_audio(void *unused, Uint8 *buffer, int bytes)
{
    (void)unused;
    unsampled_render(beach, (float *)buffer, bytes / (int)sizeof(float) / CHANNELS);
}

bool sound_load(const char *project)
{
    char box[PATH_BYTES];
    snprintf(box, sizeof box, "%s/examples/beach-drive/beach~.pd -seed 1", project);
    beach = unsampled_open(box, RATE);
    if (!beach)
        SDL_SetError("%s", unsampled_error());
    return beach != NULL;
}

bool sound_start(void)
{
    SDL_AudioSpec wanted = {.freq = RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BUFFER_FRAMES,
                            .callback = on_audio};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return false;
    device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (device)
        SDL_PauseAudioDevice(device, false);
    return device != 0;
}

void sound_stop(void)
{
    SDL_CloseAudioDevice(device);
    unsampled_close(beach);
}

void sound_send(const Message *message)
{
    int result = unsampled_send(beach, message->name, message->values, message->count);
    if (result == UNSAMPLED_WRONG || unsampled_complaint(beach))
        fprintf(stderr, "beach-drive: error: %s\n", unsampled_error());
}

/* The answers come with the next buffer of sound. */
void sound_measure(void)
{
    sound_send(&(Message){.name = "meter"});
    sound_send(&(Message){.name = "car meter"});
}

float sound_level_dbfs(int part)
{
    float level = unsampled_read(beach, part_names[part]);
    return isnan(level) ? -INFINITY : level;
}
