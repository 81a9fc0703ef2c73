/* 32 sounds play on two threads, while two more send to them and another opens and closes sounds.
 * Usage: crowd OPENINGS COUNTER_PATCH. It prints NAME VALUE lines. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unsampled_player.h>

enum { RATE = 48000, FRAMES = 256, RENDERERS = 2, SENDERS = 2, EACH = 16, MOST_HELD = 40 };

static const char *const boxes[] = {"offroad~ -speed 20", "shore~", "v8~ 3000", "wind~ 20"};

static unsampled_player *crowd[RENDERERS][EACH], *counter;
static atomic_bool is_over;
static atomic_long forbidden_calls, events_sent, refusals, silent_blocks, blocks;
static _Thread_local bool is_watched;

/* The linker sends the player's calls here. */
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define WATCH(type, name, parameters, arguments)                                                             \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters                                                                            \
    {                                                                                                        \
        if (is_watched)                                                                                      \
            forbidden_calls++;                                                                               \
        return __real_##name arguments;                                                                      \
    }
WATCH(void *, malloc, (size_t size), (size))
WATCH(void *, calloc, (size_t count, size_t size), (count, size))
WATCH(void *, realloc, (void *old, size_t size), (old, size))
WATCH(int, pthread_mutex_lock, (pthread_mutex_t * lock), (lock))
WATCH(int, pthread_rwlock_rdlock, (pthread_rwlock_t * lock), (lock))
WATCH(int, pthread_rwlock_wrlock, (pthread_rwlock_t * lock), (lock))
void __real_free(void *old);
void __wrap_free(void *old)
{
    if (is_watched)
        forbidden_calls++;
    __real_free(old);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

/* Counters that order nothing, so that they hide no race from the sanitizer. */
static void count(atomic_long *counted, long by)
{
    atomic_fetch_add_explicit(counted, by, memory_order_relaxed);
}

static void *render(void *own)
{
    unsampled_player **players = own;
    is_watched = true;
    for (int block = 0; !is_over; block++, usleep(500)) {
        float stereo[2 * FRAMES];
        for (int i = 0; i < EACH; i++) {
            unsampled_render(players[i], stereo, FRAMES);
            count(&silent_blocks, block > 9 && stereo[2 * FRAMES - 1] == 0 && stereo[0] == 0);
        }
        if (players == crowd[0]) {
            unsampled_render(counter, stereo, FRAMES);
            count(&blocks, 1);
        }
    }
    is_watched = false;
    return NULL;
}

static void *send(void *unused)
{
    is_watched = true;
    for (int turn = 0; !is_over; turn++, usleep(500)) {
        unsampled_player *player = crowd[turn % RENDERERS][turn / RENDERERS % EACH];
        char word[16];
        (void)snprintf(word, sizeof word, "count new%d", turn % 50);
        count(&refusals, unsampled_send(player, "gain", &(float){(float)-(turn % 7)}, 1) == UNSAMPLED_WRONG);
        count(&refusals, unsampled_send(player, "report", NULL, 0) == UNSAMPLED_WRONG);
        count(&refusals, unsampled_read(player, "gain") > 0 || unsampled_complaint(player));
        count(&events_sent, unsampled_send(counter, word, NULL, 0) == UNSAMPLED_OK);
    }
    is_watched = false;
    return unused;
}

static unsampled_player *opened(const char *box)
{
    unsampled_player *player = unsampled_open(box, RATE);
    if (!player) {
        (void)fprintf(stderr, "%s\n", unsampled_error());
        exit(1);
    }
    return player;
}

/* Holding many at once makes the player create new instances of Pd, and not only use old ones again. */
static void open_and_close(int openings, const char *patch)
{
    unsampled_player *held[MOST_HELD] = {0};
    for (int i = 0; i < openings; i++, usleep(1000)) {
        float stereo[2 * FRAMES];
        unsampled_close(held[i % MOST_HELD]);
        held[i % MOST_HELD] = opened(i % 5 == 4 ? patch : boxes[i % 5]);
        unsampled_render(held[i % MOST_HELD], stereo, FRAMES);
    }
    for (int i = 0; i < MOST_HELD; i++)
        unsampled_close(held[i]);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    pthread_t threads[RENDERERS + SENDERS];
    counter = opened(argv[2]);
    for (int i = 0; i < RENDERERS * EACH; i++)
        crowd[i / EACH][i % EACH] = opened(boxes[i % 4]);
    for (int i = 0; i < RENDERERS + SENDERS; i++)
        pthread_create(&threads[i], NULL, i < RENDERERS ? render : send, i < RENDERERS ? crowd[i] : NULL);
    while (atomic_load_explicit(&blocks, memory_order_relaxed) < 20)
        usleep(1000);
    open_and_close((int)strtol(argv[1], NULL, 10), argv[2]);
    is_over = true;
    for (int i = 0; i < RENDERERS + SENDERS; i++)
        pthread_join(threads[i], NULL);

    unsampled_render(counter, (float[2 * FRAMES]){0}, FRAMES);
    printf("forbidden_calls %ld\nrefusals %ld\nsilent_blocks %ld\nevents_sent %ld\nevents_counted %.0f\n",
           (long)forbidden_calls, (long)refusals, (long)silent_blocks, (long)events_sent,
           (double)unsampled_read(counter, "total"));
    return 0;
}
