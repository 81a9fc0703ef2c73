/* The player of unsampled: any of its sounds in a game, with no patch files and no rules of Pd's.
 *
 *     unsampled_player *car = unsampled_open("offroad~", 48000);
 *     float rpm = 3000;
 *     unsampled_send(car, "rpm", &rpm, 1);      on any thread
 *     unsampled_render(car, stereo, frames);    in the audio callback
 *     unsampled_close(car);
 */
#ifndef UNSAMPLED_PLAYER_H
#define UNSAMPLED_PLAYER_H

#ifndef UNSAMPLED_API
#define UNSAMPLED_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct unsampled_player unsampled_player;

/* Opens an object or a scene as it is written in a box, such as "wind~ 20 -seed 3", or a patch of your own,
 * such as "sounds/ferry~.pd -seed 3". Returns NULL on failure. It allocates, and waits for other threads that
 * are opening or closing, but it holds up no sound. */
UNSAMPLED_API unsampled_player *unsampled_open(const char *box, int rate);

/* No other thread may be using the player. NULL is ignored. */
UNSAMPLED_API void unsampled_close(unsampled_player *player);

enum {
    UNSAMPLED_OK = 0,
    UNSAMPLED_WRONG = 1, /* the name, the count or a value */
    UNSAMPLED_FULL = 2   /* thousands of messages are waiting, because nothing renders */
};

/* Sends a value, a list or an event. `name` holds the message's words, as in "rpm", "preset single" or
 * "ramp gain", and `values` its numbers. A choice also takes its index, unless its names are numbers as those
 * of `gear` are. Messages arrive in order, before the next 64 frames are computed. Any thread may call this
 * at any time, and it never waits or allocates. */
UNSAMPLED_API int unsampled_send(unsampled_player *player, const char *name, const float *values, int count);

/* Writes any number of frames, left and right in turn. A mono sound goes to both, and NULL gives silence.
 * It never waits or allocates. One player needs one thread at a time, and different players may use several.
 */
UNSAMPLED_API void unsampled_render(unsampled_player *player, float *interleaved_stereo, int frames);

/* Why this thread's last failed call failed. */
UNSAMPLED_API const char *unsampled_error(void);

typedef enum {
    UNSAMPLED_NUMBER,
    UNSAMPLED_WHOLE_NUMBER,
    UNSAMPLED_WHEELS, /* one number for all, or four */
    UNSAMPLED_POINT,  /* x y z */
    UNSAMPLED_LIST,   /* 1 to 12 numbers */
    UNSAMPLED_CHOICE, /* one of `choices`, or if `count` is 4 also one for each wheel */
    UNSAMPLED_EVENT   /* `count` numbers, of which the last has this unit and range */
} unsampled_kind;

typedef struct {
    const char *name, *unit, *meaning;
    const char *const *choices; /* max + 1 names for a choice, and otherwise NULL */
    unsampled_kind kind;
    float min, max;
    int count;
    float values[12]; /* `count` of them, as they were on opening; for a choice, indices */
} unsampled_parameter;

/* The parameters and events from index 0 on, and then NULL. They last until the player is closed. */
UNSAMPLED_API const unsampled_parameter *unsampled_parameter_at(const unsampled_player *player, int index);

/* The names of the library's objects and scenes from index 0 on, and then NULL. */
UNSAMPLED_API const char *unsampled_sound_at(int index);

/* The newest answer of that name, or NaN. "report" is answered with each parameter, and a scene's "meter"
 * with each part's dBFS. Your own patch answers with NAME VALUE to [send unsampled]. For any thread. */
UNSAMPLED_API float unsampled_read(const unsampled_player *player, const char *name);

/* The first error that Pd has printed for this player since the last call, or NULL. These are the faults that
 * unsampled_send() cannot foresee, as in a patch of your own. The text lasts as that of unsampled_error(). */
UNSAMPLED_API const char *unsampled_complaint(unsampled_player *player);

#ifdef __cplusplus
}
#endif

#endif
