#include "dsp/envelope.h"
#include "dsp/modes.h"
#include "layer.h"
#include "unit.h"

enum { COUNT = 40 };

static const quad impulse[TICK_QUADS] = {{1}};

TEST(an_envelope_falls_by_60_db_in_its_decay_time_times_the_length)
{
    for (int rate = 32000; rate <= 192000; rate *= 2) {
        Layer layer = layer_at((float)rate);
        layer.length = 2;
        Envelope e = {0};
        Sparse levels;
        envelope_design(&e, &layer, 0.05f);
        envelope_raise(&e, 1);
        for (int tick = 0; tick < rate / 10 / TICK_FRAMES; tick++)
            assert_true(envelope_render(&e, &levels));
        assert_near(envelope_level(&e), 0.001, 2e-5);
        assert_near(decay_left(&layer, 0.1f, 0.05f), 0.001, 1e-6);
    }
}

TEST(each_mode_has_its_pitch_its_gain_and_its_decay_time)
{
    Layer layer = layer_at(48000);
    for (int k = 0; k < COUNT; k++) {
        Mode table[COUNT] = {0};
        Modes bank[MODE_SETS(COUNT)] = {0};
        table[k] = (Mode){100 + 500 * (float)k, 0.1f, 0.5f};
        us_modes_tune(bank, table, COUNT, &layer);
        for (int tick = 0; tick < 30; tick++) {
            quad out[TICK_QUADS];
            assert_true(us_modes_write(bank, COUNT, tick == 0 ? impulse : NULL, out));
            for (int n = 0; n < TICK_FRAMES; n++) {
                double frame = tick * TICK_FRAMES + n;
                assert_near(out[n / LANES][n % LANES],
                            0.5 * pow(0.001, frame / 4800) * sin(TAU * table[k].hz * (frame + 1) / 48000),
                            5e-3);
            }
        }
    }
}

TEST(modes_keep_their_amplitude_however_they_are_retuned_and_end)
{
    Layer layer = layer_at(48000);
    Modes bank[1] = {0};
    quad out[TICK_QUADS];
    for (int tick = 0; tick <= 750; tick++) {
        Mode mode = {tick % 750 ? chance_between(&layer.chance, 20, 15000) : 3000, 3, 1};
        us_modes_tune(bank, &mode, 1, &layer);
        us_modes_write(bank, 1, tick == 0 ? impulse : NULL, out);
    }
    assert_near(sqrt(2 * energy_of(out) / TICK_FRAMES), 0.1, 0.003);
    for (int tick = 0; tick < 6 * 750; tick++)
        us_modes_write(bank, 1, NULL, out);
    assert_false(us_modes_write(bank, 1, NULL, out));
}

TEST(each_side_has_its_own_force_and_modes_and_none_folds_back)
{
    Layer layer = layer_at(8000);
    const Mode table[] = {{500, 1, 1}, {700, 1, 1}, {4500, 1, 9}};
    const quad none[TICK_QUADS] = {0};
    Modes bank[1] = {0};
    quad left[TICK_QUADS], right[TICK_QUADS];
    us_modes_tune(bank, table, 3, &layer);
    us_modes_write_sides(bank, 3, impulse, none, left, right);
    assert_near(energy_of(left) / TICK_FRAMES, 0.47, 0.02);
    assert_near(energy_of(right), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_envelope_falls_by_60_db_in_its_decay_time_times_the_length),
        cmocka_unit_test(each_mode_has_its_pitch_its_gain_and_its_decay_time),
        cmocka_unit_test(modes_keep_their_amplitude_however_they_are_retuned_and_end),
        cmocka_unit_test(each_side_has_its_own_force_and_modes_and_none_folds_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
