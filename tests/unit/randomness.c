#include "dsp/drift.h"
#include "dsp/noise.h"
#include "dsp/pink.h"
#include "dsp/poisson.h"
#include "unit.h"

enum { DRAWS = 400000 };

TEST(noise_is_white_and_keeps_its_power_per_hertz)
{
    Noise n;
    noise_seed(&n, 0);
    noise_set_rate(&n, 4 * NOISE_REFERENCE_RATE);
    double sum = 0, energy = 0, neighbours = 0, steps = 0;
    quad last = {0};
    for (int i = 0; i < DRAWS; i++) {
        quad x = noise_white(&n);
        sum += quad_sum(x) / LANES;
        energy += quad_sum(x * x) / LANES;
        neighbours += x[0] * x[1];
        steps += x[0] * last[0];
        last = x;
    }
    assert_near(sum / DRAWS, 0, 0.005);
    assert_near(energy / DRAWS, 4.0 / 3, 0.01);
    assert_near(neighbours / energy, 0, 0.006);
    assert_near(steps / energy, 0, 0.006);
}

TEST(a_poisson_clock_has_exponential_gaps_at_any_rate)
{
    const float rates[] = {0.05f, 1, 30};
    for (int k = 0; k < 3; k++) {
        Poisson clock = {0};
        Chance luck = {0};
        double last = 0, events = 0, long_gaps = 0;
        for (int tick = 0; events < DRAWS; tick++)
            while (poisson_next(&clock, &luck, rates[k])) {
                double now = (tick + (double)clock.at / TICK_FRAMES) * rates[k];
                assert_true(now >= last && clock.at < TICK_FRAMES);
                long_gaps += now - last > 2;
                last = now;
                events++;
            }
        assert_near(last / events, 1, 0.01);
        assert_near(long_gaps / events, exp(-2), 0.003);
        assert_false(poisson_next(&clock, &luck, 0));
    }
}

TEST(pink_falls_by_3_db_an_octave_at_either_rate)
{
    for (int octave = 0; octave < 5; octave++) {
        Filter full = {0};
        QuarterPink quarter = {0};
        filter_pink(&full, 0.0005f);
        quarter_pink_design(&quarter, 0.0005f);
        double energy = 0, quarter_energy = 0;
        for (int i = 0; i < 50000; i++) {
            quad in = quad_sine(0.0005f * (float)(1 << octave) * ((float)(i * LANES) + (quad){0, 1, 2, 3}));
            quad out = filter_step(&full, in);
            energy += quad_sum(out * out) / LANES;
            quarter_energy += square(quarter_pink_step(&quarter, in)[0]);
        }
        assert_near(10 * log10(energy / 25000), 15.8 - 3 * octave, 0.7);
        assert_near(10 * log10(quarter_energy / 25000), 15.8 - 3 * octave, 1);
    }
}

TEST(drift_has_a_deviation_of_one_from_its_first_value_on)
{
    Drift running = {0};
    double energy = 0, first_energy = 0;
    for (int i = 0; i < DRAWS / 10; i++) {
        Drift fresh = {0};
        first_energy += square(drift(&fresh, (uint32_t)i, 0.001f));
        energy += square(drift(&running, 1, 0.3f));
    }
    assert_near(sqrt(10 * energy / DRAWS), 1, 0.03);
    assert_near(sqrt(10 * first_energy / DRAWS), 1, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_white_and_keeps_its_power_per_hertz),
        cmocka_unit_test(a_poisson_clock_has_exponential_gaps_at_any_rate),
        cmocka_unit_test(pink_falls_by_3_db_an_octave_at_either_rate),
        cmocka_unit_test(drift_has_a_deviation_of_one_from_its_first_value_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
