/* beach-drive: a car on a beach, whose every sound follows from its physics. docs/film.md is the guide. */
#include "autopilot.h"
#include "sound.h"
#include "telemetry.h"
#include "view.h"
#include <SDL.h>
#include <errno.h>

#define MOST_CATCH_UP_SECONDS 0.1
#define FRAMES_PER_METERING 3
#define STALL_MS 1000
#define REST_MS 5 /* between pictures, in case the display does not pace them */

static const char usage[] =
    "Usage: beach-drive [--autopilot] [--headless] [--record FILE]\n"
    "  --autopilot    drive the film, until an arrow key takes over\n"
    "  --headless     compute the film at full speed, with no window or sound, and write its telemetry\n"
    "  --record FILE  write the telemetry to this file\n";

typedef struct {
    World world;
    Telemetry telemetry;
    Autopilot pilot;
    Driver driver;
    bool autopilot, headless, over;
    const char *record_name, *recorded_chapter;
    FILE *record;
} Game;

static void fail(const char *what, const char *cause)
{
    fprintf(stderr, "beach-drive: %s: %s\n", what, cause);
    exit(EXIT_FAILURE);
}

static void read_options(Game *game, char **options)
{
    for (; *options; options++) {
        if (strcmp(*options, "--autopilot") == 0) {
            game->autopilot = true;
        } else if (strcmp(*options, "--headless") == 0) {
            game->headless = true;
        } else if (strcmp(*options, "--record") == 0) {
            game->record_name = *++options;
            if (!game->record_name)
                fail("--record", "it needs the name of a file");
        } else if (strcmp(*options, "--help") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else {
            fputs(usage, stderr);
            fail(*options, "unknown option");
        }
    }
}

static const char *chapter(const Game *game)
{
    return game->autopilot && game->pilot.chapter ? game->pilot.chapter : "keyboard";
}

static void record_frame(Game *game, const Frame *frame)
{
    if (!game->recorded_chapter || strcmp(chapter(game), game->recorded_chapter) != 0)
        fprintf(game->record, "chapter %s;\n", chapter(game));
    game->recorded_chapter = chapter(game);
    telemetry_write(frame, game->record);
    if (fflush(game->record) != 0)
        fail("cannot write the telemetry", strerror(errno));
}

static void step(Game *game)
{
    if (game->autopilot) {
        game->driver = autopilot_step(&game->pilot, &game->world);
        game->over |= !game->pilot.chapter;
    }
    world_step(&game->world, &game->driver);
    Frame frame;
    if (telemetry_step(&game->telemetry, &game->world, &frame) && !game->over) {
        for (int i = 0; i < frame.count && !game->headless; i++)
            sound_send(&frame.message[i]);
        if (!game->headless && game->telemetry.steps / STEPS_PER_FRAME % FRAMES_PER_METERING == 0)
            sound_measure();
        if (game->record)
            record_frame(game, &frame);
    }
}

static void on_key(Game *game, SDL_Keycode key)
{
    if (key == SDLK_ESCAPE) {
        game->over = true;
    } else if (key == SDLK_s) {
        SDL_Delay(STALL_MS);
    } else if (key == SDLK_i) {
        game->autopilot = false;
        game->driver.ignition = !game->driver.ignition;
    } else if (key == SDLK_r) {
        game->autopilot = false;
        world_rescue_car(&game->world);
    } else if (key == SDLK_UP || key == SDLK_DOWN || key == SDLK_LEFT || key == SDLK_RIGHT) {
        game->autopilot = false;
        game->driver.ignition |= key == SDLK_UP;
    }
}

static void read_keyboard(Game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        game->over |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            on_key(game, event.key.keysym.sym);
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    /* A key is all or nothing, so the lock shrinks with speed. */
    double speed = length(game->world.car.velocity), lock = 1 / (1 + speed * speed / 100);
    game->driver.throttle = held[SDL_SCANCODE_UP];
    game->driver.brake = held[SDL_SCANCODE_DOWN];
    game->driver.steer = lock * (held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]);
    game->driver.lever = held[SDL_GetScancodeFromKey(SDLK_b)] ? REVERSE : DRIVE;
}

static void play(Game *game)
{
    double owed_seconds = 0;
    for (Uint64 before = SDL_GetTicks64(); !game->over; SDL_Delay(REST_MS)) {
        Uint64 now = SDL_GetTicks64();
        owed_seconds = fmin(owed_seconds + (double)(now - before) / 1000, MOST_CATCH_UP_SECONDS);
        before = now;
        read_keyboard(game);
        while (owed_seconds > 0 && !game->over) {
            step(game);
            owed_seconds -= STEP_SECONDS;
        }
        view_draw(&game->world, chapter(game));
    }
    sound_stop();
}

/* The program is in build/, and the patch is found from there. */
static bool open_window_and_sound(const Game *game)
{
    char project[4096], *own_folder = SDL_GetBasePath();
    snprintf(project, sizeof project, "%s..", own_folder ? own_folder : "");
    SDL_free(own_folder);
    if (!sound_load(project))
        fail("no sound", SDL_GetError());

    Frame first; /* so that nothing sounds in the wrong place before the game's first step */
    telemetry_step(&(Telemetry){0}, &game->world, &first);
    for (int i = 0; i < first.count; i++)
        sound_send(&first.message[i]);
    return view_open() && sound_start();
}

int main(int argc, char **argv)
{
    static Game game;
    read_options(&game, argv + (argc > 0));
    world_create(&game.world);
    if (!game.headless && !open_window_and_sound(&game)) {
        fprintf(stderr, "beach-drive: %s, so the autopilot's drive goes to %s\n", SDL_GetError(),
                game.record_name ? game.record_name : "standard output");
        SDL_Quit();
        game.headless = true;
    }
    game.autopilot |= game.headless;
    game.record = game.record_name ? fopen(game.record_name, "w") : game.headless ? stdout : NULL;
    if (game.record_name && !game.record)
        fail(game.record_name, strerror(errno));

    if (!game.headless)
        play(&game);
    while (!game.over)
        step(&game);

    world_destroy(&game.world);
    SDL_Quit();
    return EXIT_SUCCESS;
}
