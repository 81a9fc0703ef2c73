#include "telemetry.h"
#include <string.h>

#define FULL_STONE_MPS 3.0
#define SURF_ZONE_M 15.0 /* how far out the waves break */
#define EAR_HEIGHT_M 0.3 /* above the middle of the chassis */

typedef enum {
    RADIUS,
    IDLE,
    LIMITER,
    RPM,
    LOAD,
    SPEED,
    SLIP,
    STEER,
    WET,
    SAND_CONTACT,
    CONTACT,
    DAMPER,
    ACCEL,
    WASHBOARD,
    DEPTH,
    WADE,
    ROOF,
    AIRSPEED,
    LISTENER,
    HEADING,
    EARS,
    SHORE_DISTANCE,
    SHORE_SPEED,
    DRONE_SOURCE,
    DRONE_MOTORS,
    BOAT_SOURCE,
    BOAT_THROTTLE,
    PARASAIL_SOURCE,
    PARASAIL_THROTTLE,
    PARASAIL_AIRSPEED,
    LEVELS
} Level;

/* The objects smooth what they get, so a slow quantity can be sent coarsely and seldom. */
static const struct {
    const char *name;
    int count, every; /* how many numbers, and how many frames apart */
    double resolution;
} levels[] = {
    [RADIUS] = {"radius", 1, 1, 0.01},
    [IDLE] = {"idle", 1, 1, 1},
    [LIMITER] = {"limiter", 1, 1, 1},
    [RPM] = {"rpm", 1, 1, 1},
    [LOAD] = {"load", 1, 2, 0.01},
    [SPEED] = {"speed", WHEELS, 2, 0.1},
    [SLIP] = {"slip", WHEELS, 2, 0.01},
    [STEER] = {"steer", 1, 5, 0.01},
    [WET] = {"wet", WHEELS, 5, 0.01},
    [SAND_CONTACT] = {"sand contact", WHEELS, 1, 1},
    [CONTACT] = {"suspension contact", WHEELS, 1, 1},
    [DAMPER] = {"damper", WHEELS, 1, 0.01},
    [ACCEL] = {"accel", 1, 1, 0.1},
    [WASHBOARD] = {"washboard", 1, 1, 0.01},
    [DEPTH] = {"depth", WHEELS, 1, 0.01},
    [WADE] = {"wade", 1, 1, 0.01},
    [ROOF] = {"roof", 1, 1, 0.01},
    [AIRSPEED] = {"airspeed", 1, 5, 0.1},
    [LISTENER] = {"listener", 3, 5, 0.01},
    [HEADING] = {"heading", 1, 5, 1},
    [EARS] = {"ears", 1, 5, 0.01},
    [SHORE_DISTANCE] = {"shore distance", 1, 10, 0.1},
    [SHORE_SPEED] = {"shore speed", 1, 10, 0.1},
    [DRONE_SOURCE] = {"drone source", 3, 5, 0.01},
    [DRONE_MOTORS] = {"drone motors", MOTORS, 2, 0.01},
    [BOAT_SOURCE] = {"boat source", 3, 5, 0.01},
    [BOAT_THROTTLE] = {"boat throttle", 1, 5, 0.01},
    [PARASAIL_SOURCE] = {"parasail source", 3, 5, 0.01},
    [PARASAIL_THROTTLE] = {"parasail throttle", 1, 5, 0.01},
    [PARASAIL_AIRSPEED] = {"parasail airspeed", 1, 5, 0.1},
};

_Static_assert((int)LEVELS <= MOST_LEVELS, "a Telemetry is too small");

static void set_at(Telemetry *telemetry, Level level, int index, double value)
{
    double resolution = levels[level].resolution;
    if (telemetry->steps / STEPS_PER_FRAME % levels[level].every == 0)
        telemetry->level[level][index] = (float)((double)lround(value / resolution) * resolution);
}

static void set(Telemetry *telemetry, Level level, double value)
{
    set_at(telemetry, level, 0, value);
}

static void set_point(Telemetry *telemetry, Level level, Vec point)
{
    set_at(telemetry, level, 0, point.x);
    set_at(telemetry, level, 1, point.y);
    set_at(telemetry, level, 2, point.z);
}

static void add_event(Telemetry *telemetry, Message event)
{
    telemetry->gathered.event[telemetry->gathered.events++] = event;
}

/* A blow is over within a frame, so keep each damper's fastest movement rather than its last. */
static void gather(Telemetry *telemetry, const Car *car)
{
    if (car->engine.on != telemetry->engine_on)
        add_event(telemetry, (Message){.name = car->engine.on ? "start" : "stop"});
    telemetry->engine_on = car->engine.on;
    telemetry->gathered.accel += car->accel / STEPS_PER_FRAME;
    for (int i = 0; i < WHEELS; i++) {
        const Wheel *wheel = &car->wheel[i];
        if (fabs(wheel->damper) > fabs(telemetry->gathered.damper[i]))
            telemetry->gathered.damper[i] = wheel->damper;
        telemetry->gathered.on_ground[i] |= wheel->on_ground;
        telemetry->gathered.on_sand[i] |= wheel->on_sand;
        if (wheel->brake.reapplied)
            add_event(telemetry, (Message){"pulse", 1, {(float)i}});
        float strength = (float)ceil(100 * fmin(wheel->struck / FULL_STONE_MPS, 1)) / 100;
        if (wheel->struck > 0)
            add_event(telemetry, (Message){"stone", 2, {(float)i, strength}});
    }
}

static void measure_car(Telemetry *telemetry, const Car *car)
{
    set(telemetry, RADIUS, WHEEL_RADIUS_M);
    set(telemetry, IDLE, IDLE_RPM);
    set(telemetry, LIMITER, LIMITER_RPM);
    set(telemetry, RPM, fmax(car->engine.rpm, IDLE_RPM)); /* v8~ does its own cranking and running down */
    set(telemetry, LOAD, car->engine.load);
    set(telemetry, STEER, car->steer);
    set(telemetry, ACCEL, telemetry->gathered.accel);
    set(telemetry, WASHBOARD, car->wheel[0].surface.washboard);
    set(telemetry, WADE, WADE_M + 0.01); /* or rounded depths could drown the sound before the engine */
    set(telemetry, ROOF, car->roof);
    set(telemetry, AIRSPEED, length(car->velocity));
    for (int i = 0; i < WHEELS; i++) {
        const Wheel *wheel = &car->wheel[i];
        set_at(telemetry, SPEED, i, fabs(wheel->tread));
        set_at(telemetry, SLIP, i, wheel->slip);
        set_at(telemetry, WET, i, wheel->surface.wet);
        set_at(telemetry, SAND_CONTACT, i, telemetry->gathered.on_sand[i]);
        set_at(telemetry, CONTACT, i, telemetry->gathered.on_ground[i]);
        set_at(telemetry, DAMPER, i, telemetry->gathered.damper[i]);
        set_at(telemetry, DEPTH, i, wheel->depth);
    }
}

static void measure_surroundings(Telemetry *telemetry, const World *world)
{
    const Boat *boat = &world->boat;
    Vec head = body_point(world->car.chassis, (Vec){0, 0, EAR_HEIGHT_M}),
        ahead = body_ahead(world->car.chassis);
    Vec from_surf = between((Vec){head.x - clamp(head.x, 0, SURF_ZONE_M), 0, 2}, boat->parasail, world->ears);
    set_point(telemetry, LISTENER, head);
    set(telemetry, HEADING, atan2(ahead.x, ahead.y) * 180 / PI);
    set(telemetry, EARS, world->ears);
    set(telemetry, SHORE_DISTANCE, hypot(from_surf.x, from_surf.z));
    set(telemetry, SHORE_SPEED, WIND_MPS);
    set_point(telemetry, DRONE_SOURCE, body_position(world->drone.body));
    for (int i = 0; i < MOTORS; i++)
        set_at(telemetry, DRONE_MOTORS, i, world->drone.motor[i]);
    set_point(telemetry, BOAT_SOURCE, boat->at);
    set(telemetry, BOAT_THROTTLE, boat->throttle);
    if (world->now < FRAME_SECONDS || world->seconds_sunk > 0) {
        Vec rope = sub(boat->at, boat->parasail); /* parasail~ wants it as the pilot sees it */
        set_point(telemetry, PARASAIL_SOURCE,
                  (Vec){cross(rope, boat->ahead).z, dot(rope, boat->ahead), rope.z});
        set(telemetry, PARASAIL_THROTTLE, boat->throttle);
        set(telemetry, PARASAIL_AIRSPEED, boat->speed + WIND_MPS);
    }
}

static bool differ(const float *some, const float *others, int count)
{
    for (int i = 0; i < count; i++)
        if (some[i] != others[i])
            return true;
    return false;
}

static Message level_message(Level level, const float *values)
{
    Message message = {levels[level].name, levels[level].count, {0}};
    memcpy(message.values, values, sizeof message.values);
    if (message.count == WHEELS && !differ(values, values + 1, WHEELS - 1))
        message.count = 1; /* one number stands for all four */
    return message;
}

static void tell_changes(Telemetry *telemetry, Frame *frame)
{
    bool is_first = telemetry->steps == 0;
    frame->count = 0;
    if (is_first)
        frame->message[frame->count++] = (Message){"running", 1, {0}};
    for (Level level = 0; level < LEVELS; level++)
        if (is_first || differ(telemetry->level[level], telemetry->told[level], LEVEL_WIDTH))
            frame->message[frame->count++] = level_message(level, telemetry->level[level]);
    for (int i = 0; i < telemetry->gathered.events; i++)
        frame->message[frame->count++] = telemetry->gathered.event[i];
    memcpy(telemetry->told, telemetry->level, sizeof telemetry->told);
}

bool telemetry_step(Telemetry *telemetry, const World *world, Frame *frame)
{
    gather(telemetry, &world->car);
    bool complete = telemetry->steps % STEPS_PER_FRAME == 0;
    if (complete) {
        measure_car(telemetry, &world->car);
        measure_surroundings(telemetry, world);
        tell_changes(telemetry, frame);
        memset(&telemetry->gathered, 0, sizeof telemetry->gathered);
    }
    telemetry->steps++;
    return complete;
}

void telemetry_write(const Frame *frame, FILE *file)
{
    for (const Message *message = frame->message; message < frame->message + frame->count; message++) {
        fputs(message->name, file);
        for (int i = 0; i < message->count; i++)
            fprintf(file, " %g", (double)message->values[i]);
        fputs(";\n", file);
    }
    fprintf(file, "%g;\n", FRAME_SECONDS * 1000);
}
