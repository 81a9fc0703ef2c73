#include "dsp/bands.h"
#include "dsp/cascade.h"
#include "dsp/waver.h"
#include "layer.h"
#include "models/bubbles.h"
#include "models/rumble.h"
#include "unit.h"

#define RATE 48000.0f

TEST(lanes_are_summed_frame_by_frame)
{
    const quad frames[] = {{1, 2, 4, 8}, {10, 20, 40, 80}, {100, 200, 400, 800}, {0, 1, 0, 0}};
    LaneSums sums = lanes_sum(frames);
    assert_false(quad_any(sums.even != (quad){5, 50, 500, 0}));
    assert_false(quad_any(sums.odd != (quad){10, 100, 1000, 1}));
}

/* The likeness of neighbouring frames is the cosine of a band's frequency. */
TEST(each_band_has_its_level_and_its_frequency)
{
    enum { TICKS = 8000 };
    const quad cycles = {0.002f, 0.01f, 0.05f, 0.12f};
    for (int lane = 0; lane < LANES; lane++) {
        Bands pair[2] = {0};
        Noise noise;
        noise_seed(&noise, 1);
        bands_design(&pair[0], cycles, 40);
        bands_design(&pair[1], cycles, 1);
        quad level[2] = {0}, out[2][TICK_QUADS];
        level[0][lane] = 0.5f;
        level[1][lane] = 2;
        double narrow = 0, wide = 0, steps = 0;
        for (int t = 0; t < TICKS; t++) {
            bands_write(pair, &noise, level, out);
            narrow += energy_of(out[0]);
            wide += energy_of(out[1]);
            for (int i = 0; i < TICK_QUADS; i++)
                steps += LANES * square(out[0][i][1] - out[0][i][0]);
        }
        assert_near(sqrt(narrow / (TICKS * TICK_FRAMES)), 0.5, 0.07);
        assert_near(sqrt(wide / (TICKS * TICK_FRAMES)), 2, 0.06);
        if (lane >= 2) /* below these the skirt outweighs the band in the differences */
            assert_near(acos(1 - 0.5 * steps / narrow) / TAU / cycles[lane], 1, 0.15);
    }
}

TEST(a_bubble_decays_as_its_radius_says)
{
    for (int millimetres = 1; millimetres <= 10; millimetres++) {
        double r = millimetres / 1000.0;
        assert_near(bubble_decay_per_second((float)(3 / r)), 0.13 / r + 0.0072 * pow(r, -1.5), 0.01);
    }
}

TEST(a_bubble_rings_on_its_side_rises_and_ends)
{
    enum { TICKS = 30 }; /* one time constant */
    Bubbles b = {0};
    bubbles_add(&b, 1, (Bubble){.cycles = 0.1f, .frames = TICKS * TICK_FRAMES, .amplitude = 1, .rise = 0.1f});
    double energy[2] = {0}, crossings[2] = {0};
    float last = 0;
    for (int t = 0; t < 2 * TICKS; t++) {
        quad other[TICK_QUADS] = {0}, own[TICK_QUADS] = {0};
        bubbles_mix(&b, other, own);
        assert_true(energy_of(other) == 0);
        energy[t / TICKS] += energy_of(own);
        for (int n = 0; n < TICK_FRAMES; n++) {
            crossings[t / TICKS] += last <= 0 && own[n / LANES][n % LANES] > 0;
            last = own[n / LANES][n % LANES];
        }
    }
    assert_near(crossings[0] / (TICKS * TICK_FRAMES), 0.105, 0.001);
    assert_near(crossings[1] / (TICKS * TICK_FRAMES), 0.115, 0.001);
    assert_near(energy[0] / (TICKS * TICK_FRAMES), 0.25 * (1 - exp(-2)), 0.015);
    assert_near(energy[1] / energy[0], exp(-2), 0.02);

    quad rest[2][TICK_QUADS] = {0};
    for (int t = 0; t < 3 * TICKS; t++)
        bubbles_mix(&b, rest[0], rest[1]);
    assert_false(bubbles_are_ringing(&b));
}

TEST(a_full_side_leaves_new_bubbles_out_and_steals_none)
{
    Bubbles full = {0};
    while (bubbles_have_room(&full, 0))
        bubbles_add(&full, 0, (Bubble){.cycles = 0.02f, .frames = 500, .amplitude = 1});
    Bubbles tried = full;
    bubbles_add(&tried, 0, (Bubble){.cycles = 0.1f, .frames = 100, .amplitude = 9});
    assert_memory_equal(&tried, &full, sizeof full);
    assert_true(bubbles_are_ringing(&full) && bubbles_have_room(&full, 1));
}

TEST(each_stage_of_a_cascade_peaks_one_time_constant_later)
{
    Cascade c = {0};
    cascade_pour(&c, 1);
    quad peak = {0}, peak_at = {0};
    for (int step = 0; step < 1000; step++) {
        quad now = cascade_advance(&c, 0.001f, quad_of(0.1f));
        peak_at = quad_choose(now > peak, quad_of(0.001f * (float)step), peak_at);
        peak = quad_max(peak, now);
    }
    for (int stage = 0; stage < LANES; stage++)
        assert_near(peak_at[stage], 0.1 * stage, 0.003);
    assert_near(peak[1], exp(-1), 0.005);
}

TEST(a_waver_takes_the_same_course_at_any_step)
{
    Waver coarse = {0}, fine = {0};
    double energy = 0, between_lanes = 0;
    for (int step = 0; step < 4000; step++) {
        quad a = waver(&coarse, 7, 0.25f), b = {0};
        for (int i = 0; i < 8; i++)
            b = waver(&fine, 7, 0.25f / 8);
        assert_false(quad_any((quad_abs(a - b) > 0.01f) | (quad_abs(a) > 1)));
        energy += a[0] * a[0];
        between_lanes += a[0] * a[1];
    }
    assert_near(energy / 4000, 2.0 / 9, 0.02);
    assert_near(between_lanes / energy, 0, 0.08);
    assert_near(20 * log10((double)waver_gain(quad_of(1), 6)[0]), 6, 0.5);
}

static double rumble_rms(float rate, quad level, int side)
{
    Rumble r = {0};
    Layer layer = layer_at(rate);
    quad out[2][TICK_QUADS];
    double energy = 0;
    int ticks = (int)(20 * rate) / TICK_FRAMES;
    for (int t = 0; t < ticks; t++) {
        rumble_write(&r, &layer, 300, level, out[0], out[1]);
        energy += energy_of(out[side]);
    }
    return sqrt(energy / (ticks * TICK_FRAMES));
}

TEST(a_rumble_keeps_its_level_at_every_rate_and_its_sides_apart)
{
    const quad left = {1, 0, 0, 0}, both = {0, 0, 1, 0};
    double usual = rumble_rms(RATE, left, 0);
    assert_near(usual, 0.4, 0.15);
    assert_near(rumble_rms(8000, left, 0) / usual, 1, 0.15);
    assert_near(rumble_rms(192000, left, 0) / usual, 1, 0.05);
    assert_near(rumble_rms(RATE, left, 1), 0, 1e-9);
    assert_near(rumble_rms(RATE, both, 1) / usual, 1, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_are_summed_frame_by_frame),
        cmocka_unit_test(each_band_has_its_level_and_its_frequency),
        cmocka_unit_test(a_bubble_decays_as_its_radius_says),
        cmocka_unit_test(a_bubble_rings_on_its_side_rises_and_ends),
        cmocka_unit_test(a_full_side_leaves_new_bubbles_out_and_steals_none),
        cmocka_unit_test(each_stage_of_a_cascade_peaks_one_time_constant_later),
        cmocka_unit_test(a_waver_takes_the_same_course_at_any_step),
        cmocka_unit_test(a_rumble_keeps_its_level_at_every_rate_and_its_sides_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
