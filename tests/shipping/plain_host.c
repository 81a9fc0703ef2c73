/* A host with a libpd of its own, as docs/libpd.md describes it. It plays what examples/libpd does. */
#include "unsampled.h"
#include <stdio.h>
#include <z_libpd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { RATE = 48000, CHANNELS = 2, BLOCK_FRAMES = 64, BLOCKS_PER_UPDATE = 12, SECONDS = 8 };
enum { UPDATE_FRAMES = BLOCKS_PER_UPDATE * BLOCK_FRAMES };

static void say(const char *receiver, const char *selector, float value)
{
    t_atom atom;
    libpd_set_float(&atom, value);
    libpd_message(receiver, selector, 1, &atom);
}

/* Stands in for the physics. The objects smooth these steps themselves. */
static void drive(float seconds)
{
    float speed_mps = seconds < 2 ? 0 : 3 * (seconds - 2);
    say("car", "rpm", 750 + 250 * speed_mps);
    say("car", "load", seconds < 2 ? 0.2f : 1);
    say("car", "speed", speed_mps);
    say("car", "airspeed", speed_mps);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        (void)fputs("usage: host FOLDER_OF_CAR_PD FOLDER_OF_THE_SCENES > sound.raw\n", stderr);
        return 2;
    }
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    libpd_init();
    unsampled_setup();
    libpd_add_to_search_path(argv[2]);
    libpd_init_audio(0, CHANNELS, RATE);
    void *patch = libpd_openfile("car.pd", argv[1]);
    if (!patch)
        return 1;
    say("pd", "dsp", 1);

    for (int frame = 0; frame < SECONDS * RATE; frame += UPDATE_FRAMES) {
        float sound[UPDATE_FRAMES * CHANNELS];
        drive((float)frame / RATE);
        libpd_process_float(BLOCKS_PER_UPDATE, NULL, sound);
        if (fwrite(sound, sizeof sound, 1, stdout) != 1)
            return 1;
    }
    libpd_closefile(patch);
    return 0;
}
