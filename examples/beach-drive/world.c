#include "world.h"

#define DRONE_SIDE_M 5.0
#define DRONE_HEIGHT_M 4.0
#define DRONE_CROSSING_SECONDS 7.0
#define DRONE_LINGERS_SECONDS 5.5
#define DRONE_BRAKING_M 15.0
#define DRONE_CLOSE ((Vec){1, 2, 3}) /* both from the car */
#define DRONE_AWAY ((Vec){100, 800, 60})

/* The boat goes round a long oval, down the beach on its inner side. */
#define BOAT_LANE_X 21.0
#define BOAT_TURN_M 40.0
#define BOAT_STRAIGHT_M 1900.0
#define BOAT_FROM_Y 1765.0
#define BOAT_FULL_MPS 16.0
#define BOAT_LAG_SECONDS 2.0
#define TOW_BEHIND_M 50.0
#define TOW_HEIGHT_M 30.0

#define SETTLING_STEPS 1000
#define SUNK_M 0.6
#define EARS_LEAVE_SECONDS 11.0
#define EARS_ARRIVE_SECONDS 14.0

void world_create(World *world)
{
    dInitODE();
    *world = (World){.ode = dWorldCreate()};
    dWorldSetGravity(world->ode, 0, 0, -GRAVITY_MPS2);
    car_create(&world->car, world->ode, TRACK_X, 0);
    drone_create(&world->drone, world->ode, (Vec){TRACK_X - 100, -160, 20});
    for (int i = 0; i < SETTLING_STEPS; i++)
        world_step(world, &(Driver){.brake = 1});
    world->now = 0;
}

void world_destroy(World *world)
{
    car_destroy(&world->car);
    dWorldDestroy(world->ode);
    dCloseODE();
}

void world_rescue_car(World *world)
{
    double y = body_position(world->car.chassis).y;
    car_destroy(&world->car);
    car_create(&world->car, world->ode, TRACK_X, y);
}

/* The drone films from ahead, and now and then changes sides. On the jetty it hangs back, because it cannot
 * stop as the car will. It takes a close look at the wreck, and then leaves. */
static void follow_car(World *world)
{
    double side = (long)(world->now / DRONE_CROSSING_SECONDS) % 2 ? DRONE_SIDE_M : -DRONE_SIDE_M;
    Vec from_car = {side, DRONE_SIDE_M, DRONE_HEIGHT_M};
    if (fabs(body_position(world->car.chassis).y - JETTY_AT) < JETTY_SIZE.y)
        from_car.x = -DRONE_BRAKING_M;
    if (world->car.drowned)
        from_car = world->seconds_drowned < DRONE_LINGERS_SECONDS ? DRONE_CLOSE : DRONE_AWAY;
    drone_step(&world->drone, add(body_position(world->car.chassis), from_car), world->car.velocity,
               STEP_SECONDS);
}

static Vec boat_lane(double travelled)
{
    double half_lap = BOAT_STRAIGHT_M + PI * BOAT_TURN_M, halves = floor(travelled / half_lap);
    double along = travelled - halves * half_lap, turned = fmax(along - BOAT_STRAIGHT_M, 0) / BOAT_TURN_M;
    Vec from_middle = {-BOAT_TURN_M * cos(turned),
                       BOAT_STRAIGHT_M / 2 - fmin(along, BOAT_STRAIGHT_M) - BOAT_TURN_M * sin(turned), 0};
    Vec middle = {BOAT_LANE_X + BOAT_TURN_M, BOAT_FROM_Y - BOAT_STRAIGHT_M / 2, 0};
    return add(middle, scale(from_middle, (long)halves % 2 ? -1 : 1));
}

/* The throttle is steady while the ears are in the car, so that only the Doppler shift moves the pitch. */
static void tow(Boat *boat, double now, double ears)
{
    boat->throttle = 0.75 + 0.15 * ears * sin(0.55 * now);
    boat->speed += (boat->throttle * BOAT_FULL_MPS - boat->speed) * STEP_SECONDS / BOAT_LAG_SECONDS;
    boat->travelled += boat->speed * STEP_SECONDS;
    boat->at = boat_lane(boat->travelled);
    boat->ahead = unit(sub(boat_lane(boat->travelled + 1), boat->at));
    boat->parasail =
        add(boat_lane(boat->travelled - TOW_BEHIND_M), (Vec){8 * sin(0.4 * now), 0, TOW_HEIGHT_M});
}

void world_step(World *world, const Driver *driver)
{
    car_step(&world->car, driver, world->now, STEP_SECONDS);
    follow_car(world);
    tow(&world->boat, world->now, world->ears);
    dWorldStep(world->ode, STEP_SECONDS);

    world->now += STEP_SECONDS;
    world->seconds_drowned = world->car.drowned ? world->seconds_drowned + STEP_SECONDS : 0;
    world->seconds_sunk = world->car.roof > SUNK_M ? world->seconds_sunk + STEP_SECONDS : 0;
    world->ears = rise(world->seconds_sunk, EARS_LEAVE_SECONDS, EARS_ARRIVE_SECONDS);
}
