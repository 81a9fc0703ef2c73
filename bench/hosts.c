#define _GNU_SOURCE // NOLINT: for mallinfo2 and environ
#include "hosts.h"
#include "files.h"
#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <z_libpd.h>

/* Scenes ask for their parts as unsampled/NAME, which the parent folder holds. */
static char library[NAME_SIZE], parent[NAME_SIZE];

/* What is on trial in libpd. Until there is something, errors are those of tools that do not describe
 * themselves. */
static const Subject *on_trial;

static void watch_for_errors(const char *text)
{
    if (on_trial && strstr(text, "error"))
        give_up(on_trial->label, text);
}

void hosts_init(const char *library_folder)
{
    (void)snprintf(library, sizeof library, "%s", library_folder);
    (void)snprintf(parent, sizeof parent, "%s/..", library_folder);
    libpd_set_printhook(watch_for_errors);
    libpd_init();
    libpd_add_to_search_path(library);
    libpd_add_to_search_path(parent);
    libpd_init_audio(0, 0, RATE);
}

static double ns_a_frame_in_pd(const Trial *trial, bool with_subject)
{
    int blocks = write_trial(trial, with_subject, true).lap;
    char *arguments[] = {"pd", "-nogui", "-noprefs", "-nosound", "-nomidi", "-nrt", "-stderr",  "-batch",
                         "-r", "48000",  "-path",    library,    "-path",   parent, "trial.pd", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "console.txt", O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t pd = 0;
    int status = 0;
    if (posix_spawnp(&pd, "pd", &actions, NULL, arguments, environ) || waitpid(pd, &status, 0) < 0 || status)
        give_up("pd", "it did not run to the end");
    posix_spawn_file_actions_destroy(&actions);

    FILE *console = open_or_give_up("console.txt", "r");
    double best_ms = INFINITY;
    char line[NAME_SIZE];
    for (int laps = 0; fgets(line, sizeof line, console);) {
        if (strncmp(line, "error", 5) == 0 || strstr(line, "couldn't create"))
            give_up(trial->subject->label, line);
        if (strncmp(line, "lap: ", 5) == 0 && laps++ > 0)
            best_ms = fmin(best_ms, strtod(line + 5, NULL));
    }
    (void)fclose(console);
    return best_ms * 1e6 / (blocks * BLOCK);
}

Cost cost_in_pd(const Trial *trial)
{
    return (Cost){.busy_ns = ns_a_frame_in_pd(trial, true) / trial->copies,
                  .idle_ns = ns_a_frame_in_pd(trial, false) / trial->copies};
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double kilobytes_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1000;
}

/* Also allocates `*block_ns`, and fills it with the quickest time of each block of a lap. */
static Cost run_in_libpd(const Trial *trial, bool with_subject, double **block_ns, int *block_count)
{
    Blocks length = write_trial(trial, with_subject, false);
    int blocks = *block_count = length.lap;
    on_trial = trial->subject;
    double *quickest = *block_ns = calloc((size_t)blocks, sizeof(double));
    double before = kilobytes_in_use(), best_lap_ns = INFINITY;
    void *patch = libpd_openfile("trial.pd", ".");
    if (!patch || !quickest)
        give_up("libpd", "it could not open the trial");
    for (int block = 0; block < length.warm_up; block++)
        libpd_process_raw(NULL, NULL);
    for (int lap = 0; lap < trial->laps; lap++) {
        double start = now_ns(), last = start;
        for (int block = 0; block < blocks; block++) {
            libpd_process_raw(NULL, NULL);
            double now = now_ns();
            quickest[block] = lap == 0 ? now - last : fmin(quickest[block], now - last);
            last = now;
        }
        best_lap_ns = fmin(best_lap_ns, last - start);
    }
    Cost cost = {.busy_ns = best_lap_ns / (blocks * BLOCK), .kilobytes = kilobytes_in_use() - before};
    libpd_closefile(patch);
    return cost;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Cost cost_in_libpd(const Trial *trial)
{
    double *block_ns = NULL, *idle_block_ns = NULL;
    int blocks = 0;
    Cost idle = run_in_libpd(trial, false, &idle_block_ns, &blocks);
    Cost busy = run_in_libpd(trial, true, &block_ns, &blocks);
    for (int i = 0; i < blocks; i++)
        block_ns[i] -= idle_block_ns[i];
    qsort(block_ns, (size_t)blocks, sizeof *block_ns, ascending);
    Cost cost = {.busy_ns = busy.busy_ns / trial->copies,
                 .idle_ns = idle.busy_ns / trial->copies,
                 .worst_ns = block_ns[(int)(0.999 * blocks)] / BLOCK / trial->copies,
                 .kilobytes = (busy.kilobytes - idle.kilobytes) / trial->copies};
    free(block_ns);
    free(idle_block_ns);
    return cost;
}
