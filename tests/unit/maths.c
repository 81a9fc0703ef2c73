#include "dsp/ceiling.h"
#include "dsp/pan.h"
#include "dsp/ramp.h"
#include "dsp/tone.h"
#include "unit.h"

TEST(curves_match_libm)
{
    for (int i = -2000; i <= 2000; i++) {
        float x = (float)i * 0.00731f;
        assert_near(sine(x), sin(TAU * x), 1e-5);
        assert_near(two_to(x) / exp2f(x), 1, 1e-5);
        assert_near(fast_log2(exp2f(x)), x, 1e-5);
        assert_near(saturate(quad_of(x))[0], tanhf(x), 0.025);
    }
}

TEST(a_lag_has_its_time_constant_and_ends_at_zero)
{
    float value = 1;
    for (int step = 0; step < 100; step++)
        value = lag(value, 0, 0.001f, 0.1f);
    assert_near(value, exp(-1), 0.001);
    for (int step = 0; step < 100000; step++)
        value = lag(value, 0, 0.001f, 0.1f);
    assert_true(fpclassify(value) != FP_SUBNORMAL && value < TINY);
    assert_near(lag(1, 0, 10, 0.001f), 0, 0);
}

TEST(ramps_join_without_a_step)
{
    float last = 0;
    for (int tick = 0; tick < 2; tick++) {
        Ramp ramp = ramp_to(&last, (float)(tick + 1) * TICK_FRAMES);
        for (int i = 0; i < TICK_QUADS; i++)
            assert_near(ramp_next(&ramp)[2], tick * TICK_FRAMES + i * LANES + 3, 1e-4);
    }
}

TEST(a_tone_is_a_sine_at_any_frequency)
{
    for (int octave = 0; octave < 13; octave++) {
        float cycles = 0.0001f * (float)(1 << octave), phase = 0;
        for (int tick = 0; tick < 4; tick++) {
            Tone tone = tone_at(&phase, cycles);
            for (int i = 0; i < TICK_QUADS; i++)
                assert_near(tone_next(&tone)[0], sin(TAU * cycles * (tick * TICK_FRAMES + i * LANES + 1)),
                            8e-4);
        }
    }
}

TEST(the_ceiling_leaves_quiet_sound_alone_and_stops_the_rest)
{
    quad sound[TICK_QUADS] = {{0.5f, -0.69f, 1e-40f, 0}, {0.9f, -30, NAN, INFINITY}};
    ceiling_apply(sound, 1);
    assert_true(sound[0][0] == 0.5f && sound[0][1] == -0.69f && sound[0][2] == 0);
    assert_near(sound[1][0], 0.87, 0.02);
    assert_near(sound[1][1], -CEILING_TOP, 1e-6);
    assert_true(sound[1][2] == 0 && sound[1][3] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_match_libm),
        cmocka_unit_test(a_lag_has_its_time_constant_and_ends_at_zero),
        cmocka_unit_test(ramps_join_without_a_step),
        cmocka_unit_test(a_tone_is_a_sine_at_any_frequency),
        cmocka_unit_test(the_ceiling_leaves_quiet_sound_alone_and_stops_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
