/* The four-lane filter, and the sawtooth. */
#include "dsp/quarter.h"
#include "dsp/saw.h"
#include "unit.h"

/* The amplitude of a sine after the filters, as the low-pass and the band-pass of one lane. */
static void measure_gains(quad cycles, float q, double test_cycles, int lane, double *low, double *band)
{
    enum { STEPS = 20000 };
    QuarterFilter filter = {0};
    quarter_design(&filter, cycles, q);
    double low_power = 0, band_power = 0;
    for (int i = -STEPS; i < STEPS; i++) {
        QuarterOutput out = quarter_step(&filter, quad_of((float)sin(TAU * test_cycles * LANES * i)));
        low_power += i < 0 ? 0 : out.low[lane] * out.low[lane];
        band_power += i < 0 ? 0 : out.band[lane] * out.band[lane];
    }
    *low = sqrt(2 * low_power / STEPS);
    *band = sqrt(2 * band_power / STEPS);
}

TEST(each_lane_resonates_at_its_own_frequency)
{
    quad cycles = {0.001f, 0.004f, 0.01f, 0.03f};
    double low, band;
    for (int lane = 0; lane < LANES; lane++) {
        measure_gains(cycles, 3, cycles[lane], lane, &low, &band);
        assert_near(band, 1, 0.01);
        assert_near(low, 3, 0.03);
        measure_gains(cycles, 3, cycles[lane] / 20, lane, &low, &band);
        assert_near(band, 0, 0.02);
        assert_near(low, 1, 0.01);
    }
}

TEST(a_quarter_rate_filter_stays_clear_of_subnormal_numbers)
{
    QuarterFilter filter = {0};
    quarter_design(&filter, (quad){0, 0.001f, 0.05f, 10}, 0.5f);
    for (int i = 0; i < 200000; i++) {
        quarter_step(&filter, quad_of(i == 0 ? 1 : 0));
        for (int lane = 0; lane < LANES; lane++)
            assert_true(isnormal(filter.band[lane]) && fpclassify(filter.low[lane]) != FP_SUBNORMAL);
    }
}

TEST(four_tones_join_across_ticks)
{
    quad cycles = {0.0005f, 0.003f, 0.02f, 0.07f}, phase = {0};
    for (int tick = 0; tick < 50; tick++) {
        Tone tones = quarter_tones(&phase, cycles);
        for (int i = 1; i <= TICK_QUADS; i++) {
            quad value = tone_next(&tones);
            for (int lane = 0; lane < LANES; lane++)
                assert_near(value[lane], sin(TAU * cycles[lane] * (tick * TICK_FRAMES + i * LANES)), 2e-3);
        }
    }
}

TEST(four_ramps_end_on_their_targets)
{
    quad last = {0, 1, 2, 3}, value = last;
    Ramp ramp = quarter_ramp_to(&last, quad_of(1));
    assert_false(quarter_ramp_is_zero(ramp));
    for (int i = 0; i < TICK_QUADS; i++)
        value = ramp_next(&ramp);
    for (int lane = 0; lane < LANES; lane++)
        assert_near(value[lane], 1, 1e-6);
}

/* The amplitude in one bin of a saw that makes `periods` in the frames that are analysed. */
static double saw_amplitude(int periods, int bin)
{
    enum { TICKS = 64, FRAMES = TICKS * TICK_FRAMES };
    Saw saw = {.level = 1};
    double re = 0, im = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        quad out[TICK_QUADS] = {0};
        saw_mix(&saw, (float)periods / FRAMES, 0, 1, out);
        for (int i = 0; i < TICK_FRAMES; i++) {
            double angle = TAU * bin * (tick * TICK_FRAMES + i) / FRAMES;
            re += out[i / LANES][i % LANES] * cos(angle);
            im += out[i / LANES][i % LANES] * sin(angle);
        }
    }
    return 2 * hypot(re, im) / FRAMES;
}

TEST(a_saws_harmonics_fall_as_one_over_their_number)
{
    for (int harmonic = 1; harmonic <= 8; harmonic++)
        assert_near(saw_amplitude(15, 15 * harmonic) * harmonic, 4 / TAU, 0.015);
}

TEST(a_saw_does_not_alias)
{
    for (int periods = 15; periods < 245; periods += 38)
        for (int harmonic = 2048 / periods + 1; harmonic * periods < 4096; harmonic++)
            assert_true(saw_amplitude(periods, harmonic * periods) < 1e-3 * 4 / TAU);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_resonates_at_its_own_frequency),
        cmocka_unit_test(a_quarter_rate_filter_stays_clear_of_subnormal_numbers),
        cmocka_unit_test(four_tones_join_across_ticks),
        cmocka_unit_test(four_ramps_end_on_their_targets),
        cmocka_unit_test(a_saws_harmonics_fall_as_one_over_their_number),
        cmocka_unit_test(a_saw_does_not_alias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
