/* Times the player: what it adds to a sound, and what opening and closing do to the sounds that play.
 * It writes its scratch file into the working folder. */
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unsampled_player.h>
#include <z_libpd.h>

enum { RATE = 48000, BLOCK = 64, FRAME_BLOCKS = 12, LAP_FRAMES = 16, LAPS = 150 };
enum { CROWD = 32, BUFFER_FRAMES = 256, BUFFERS = 1000, MOST_HELD = 100 };

/* Each gets its message in every frame of a game, 62.5 times a second. */
static const struct Subject {
    const char *box, *message;
    float value;
    int outlets;
} subjects[] = {{"offroad~ -seed 1 -speed 20", "rpm", 3000, 2},
                {"shore~ -seed 1", "speed", 15, 2},
                {"wind~ -seed 1", "speed", 20, 2},
                {"v8~ -seed 1", "rpm", 3000, 1}};

enum { SUBJECTS = sizeof subjects / sizeof *subjects };

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static unsampled_player *opened(const char *box)
{
    unsampled_player *player = unsampled_open(box, RATE);
    if (!player) {
        (void)fprintf(stderr, "bench: %s\n", unsampled_error());
        exit(1);
    }
    return player;
}

/* The same box as a host without the player would run it, in the instance of Pd that the player leaves alone.
 */
static void *open_in_libpd(const struct Subject *subject)
{
    FILE *file = fopen("player.pd", "w");
    if (!file)
        exit(1);
    (void)fprintf(
        file,
        "#N canvas 0 0 9 9 12; #X obj 0 0 r box; #X obj 0 0 %s; #X obj 0 0 dac~; #X connect 0 0 1 0;"
        "#X connect 1 0 2 0; #X connect 1 %d 2 1;\n",
        subject->box, subject->outlets - 1);
    (void)fclose(file);
    libpd_set_instance(libpd_get_instance(0));
    libpd_init_audio(0, 2, RATE);
    canvas_resume_dsp(1);
    return libpd_openfile("player.pd", ".");
}

/* Through the player, or through libpd if there is none. */
static double time_lap(const struct Subject *subject, unsampled_player *player)
{
    float stereo[2 * BLOCK * FRAME_BLOCKS];
    libpd_set_instance(libpd_get_instance(0));
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (int frame = 0; frame < LAP_FRAMES; frame++) {
        float value = subject->value * (1 + 0.002f * (float)frame);
        t_atom atom;
        libpd_set_float(&atom, value);
        if (player) {
            unsampled_send(player, subject->message, &value, 1);
            unsampled_render(player, stereo, BLOCK * FRAME_BLOCKS);
        } else {
            libpd_message("box", subject->message, 1, &atom);
            libpd_process_float(FRAME_BLOCKS, NULL, stereo);
        }
    }
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

static int ascending(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

/* Both compute the same samples, lap by lap and in turn. */
static void report_cost(const struct Subject *subject)
{
    unsampled_player *player = opened(subject->box);
    void *patch = open_in_libpd(subject);
    double plain[LAPS], ratio[LAPS], percent = 100.0 * RATE / (LAP_FRAMES * FRAME_BLOCKS * BLOCK);
    for (int lap = 0; lap < LAPS; lap++) {
        plain[lap] = time_lap(subject, NULL);
        ratio[lap] = time_lap(subject, player) / plain[lap];
    }
    printf("| `%s` | %.4f | %+.1f %% |\n", subject->box, percent * median(plain, LAPS),
           100 * (median(ratio, LAPS) - 1));
    libpd_set_instance(libpd_get_instance(0));
    libpd_closefile(patch);
    unsampled_close(player);
}

static atomic_bool is_playing;
static double opening_seconds[BUFFERS * 10];
static size_t openings;

static void *open_and_close(void *unused)
{
    unsampled_player *held[MOST_HELD] = {0};
    for (; is_playing && openings < sizeof opening_seconds / sizeof *opening_seconds; openings++) {
        unsampled_close(held[openings % MOST_HELD]);
        double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        held[openings % MOST_HELD] = opened(subjects[0].box);
        opening_seconds[openings] = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    for (int i = 0; i < MOST_HELD; i++)
        unsampled_close(held[i]);
    return unused;
}

static void report_buffers(const char *label, unsampled_player **crowd)
{
    double spent[BUFFERS], most_work = 0;
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        float stereo[2 * BUFFER_FRAMES];
        double start = seconds_on(CLOCK_MONOTONIC), work = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        for (int i = 0; i < CROWD; i++)
            unsampled_render(crowd[i], stereo, BUFFER_FRAMES);
        most_work = fmax(most_work, seconds_on(CLOCK_THREAD_CPUTIME_ID) - work);
        spent[buffer] = seconds_on(CLOCK_MONOTONIC) - start;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    double usual = median(spent, BUFFERS);
    printf("| %s | %.2f | %.2f | %.2f |\n", label, 1e3 * usual, 1e3 * spent[BUFFERS - 1], 1e3 * most_work);
}

int main(void)
{
    printf("\n| Box | In libpd, %% of a core | The player adds |\n|---|---|---|\n");
    for (int i = 0; i < SUBJECTS; i++)
        report_cost(&subjects[i]);

    unsampled_player *crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i] = opened(subjects[i % SUBJECTS].box);
    printf("\n| %d sounds, a buffer of %.2f ms | Median, ms | Worst, ms | Worst in CPU time "
           "|\n|---|---|---|---|\n",
           CROWD, 1e3 * BUFFER_FRAMES / RATE);
    report_buffers("alone", crowd);
    pthread_t opener;
    is_playing = true;
    pthread_create(&opener, NULL, open_and_close, NULL);
    report_buffers("while others are opened and closed", crowd);
    is_playing = false;
    pthread_join(opener, NULL);
    printf("\n`offroad~` was opened %zu times, in a median of %.2f ms.\n", openings,
           1e3 * median(opening_seconds, openings));
    return 0;
}
