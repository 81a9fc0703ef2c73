/* The smallest host: a car pulls away across the sand for eight seconds, and the sound goes to standard
 * output as raw stereo floats. From the top folder:
 *
 *     make host
 *     build/host | aplay -f FLOAT_LE -c 2 -r 48000
 *
 * A game calls unsampled_render() from its audio callback instead, and sends from wherever it likes. */
#include <stdio.h>
#include <unsampled_player.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { RATE = 48000, CHANNELS = 2, UPDATE_FRAMES = 768, SECONDS = 8 };

static void set(unsampled_player *car, const char *name, float value)
{
    if (unsampled_send(car, name, &value, 1) != UNSAMPLED_OK)
        (void)fprintf(stderr, "error: %s\n", unsampled_error());
}

/* Stands in for the physics. The objects smooth these steps themselves. */
static void drive(unsampled_player *car, float seconds)
{
    float speed_mps = seconds < 2 ? 0 : 3 * (seconds - 2);
    set(car, "rpm", 750 + 250 * speed_mps);
    set(car, "load", seconds < 2 ? 0.2f : 1);
    set(car, "speed", speed_mps);
    set(car, "airspeed", speed_mps);
}

int main(void)
{
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    unsampled_player *car = unsampled_open("offroad~ -seed 1", RATE);
    if (!car) {
        (void)fprintf(stderr, "error: %s\n", unsampled_error());
        return 1;
    }
    for (int frame = 0; frame < SECONDS * RATE; frame += UPDATE_FRAMES) {
        float sound[UPDATE_FRAMES * CHANNELS];
        drive(car, (float)frame / RATE);
        unsampled_render(car, sound, UPDATE_FRAMES);
        if (fwrite(sound, sizeof sound, 1, stdout) != 1)
            return 1;
    }
    unsampled_close(car);
    return 0;
}
