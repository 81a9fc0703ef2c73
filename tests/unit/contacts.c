#include "layer.h"
#include "models/bounce.h"
#include "models/impact.h"
#include "models/shapes.h"
#include "models/stickslip.h"
#include "unit.h"

TEST(a_steel_ball_touches_for_35_microseconds_and_twice_that_at_a_32nd_of_the_speed)
{
    float seconds = hertz_seconds(0.0041f, 0.005f, 1.1e11f);
    assert_near(seconds, 35e-6, 1e-6);
    assert_near(contact_seconds(seconds, 1.0f / 32) / seconds, 2, 1e-3);
}

TEST(an_impact_has_its_size_and_its_time_at_any_rate_and_length)
{
    for (int rate = 8000; rate <= 192000; rate *= 4)
        for (int microseconds = 10; microseconds <= 10000; microseconds *= 10) {
            Layer layer = layer_at((float)rate);
            Impacts all = {0};
            impacts_add(&all, (Impact){0.0123f, 1e-6f * (float)microseconds, 0.5f, 0});
            double area = 0, moment = 0;
            for (int tick = 0; all.count > 0; tick++) {
                quad force[TICK_QUADS] = {0};
                us_impacts_mix(&all, &layer, force);
                for (int n = 0; n < TICK_FRAMES; n++) {
                    area += force[n / LANES][n % LANES];
                    moment += force[n / LANES][n % LANES] * (tick * TICK_FRAMES + n + 0.5) / rate;
                }
            }
            assert_near(area, 0.5, 1e-3);
            assert_near(moment / area, 0.0123 + 0.5e-6 * microseconds, 0.6 / rate);
        }
}

TEST(bounces_end_when_their_geometric_series_does)
{
    Bounce b = bounce_from(1), landing;
    double last = 0;
    for (int tick = 0; b.mps > 0; tick++)
        while (bounce_next(&b, 0.8f, 0.001f, &landing))
            last = 0.001 * tick + landing.wait_seconds;
    assert_near(last, 2 * 0.8 * sqrt(2 / 9.81) / (1 - 0.8), 0.025);
}

TEST(slips_come_once_in_each_hold_and_lock_to_a_mode)
{
    for (int pull = 0; pull <= 1; pull++) {
        Layer layer = layer_at(48000);
        Friction friction = {
            .mps = 0.23f, .hold_metres = 0.001f, .size = 1, .body_hz = 1000, .pull = (float)pull};
        StickSlip s = {0};
        Pulses force = {0};
        int slips = 0;
        for (int tick = 0; tick < 750; tick++)
            slips += stickslip_drive(&s, &friction, &layer, &force);
        assert_near(slips, pull ? 250 : 230, 1.5);
    }
}

TEST(a_steel_ruler_of_10_cm_has_82_hz_and_a_rings_modes_are_rayleighs)
{
    Mode modes[BODY_MODES];
    us_thing_modes(modes, &(Thing){&us_materials[STEEL], RULER, 0.1f, 0});
    assert_near(modes[0].hz, 82, 0.5);
    assert_near(modes[2].hz / modes[0].hz, 6.267, 0.01);
    assert_near(ring_ratio(3), 8.77, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steel_ball_touches_for_35_microseconds_and_twice_that_at_a_32nd_of_the_speed),
        cmocka_unit_test(an_impact_has_its_size_and_its_time_at_any_rate_and_length),
        cmocka_unit_test(bounces_end_when_their_geometric_series_does),
        cmocka_unit_test(slips_come_once_in_each_hold_and_lock_to_a_mode),
        cmocka_unit_test(a_steel_ruler_of_10_cm_has_82_hz_and_a_rings_modes_are_rayleighs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
