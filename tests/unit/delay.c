#include "dsp/delay.h"
#include "dsp/fdn.h"
#include "layer.h"
#include "unit.h"

enum { LONGEST = 211, TICKS = 40 }; /* every reading crosses the ring's end, at many places */

/* A straight line, which every interpolation must give back exactly. */
static quad counting(int frame)
{
    return (float)frame + (quad){0, 1, 2, 3};
}

static void write_counting(Delay *d, int tick)
{
    quad sound[TICK_QUADS];
    for (int i = 0; i < TICK_QUADS; i++)
        sound[i] = counting(tick * TICK_FRAMES + i * LANES);
    delay_write(d, sound);
}

TEST(a_tick_comes_back_at_every_delay)
{
    quad memory[DELAY_QUADS(LONGEST)] = {0}, out[TICK_QUADS];
    Delay d = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        delay_attach(&d, memory, DELAY_QUADS(LONGEST));
        write_counting(&d, tick);
        for (int frames = 0; frames <= LONGEST; frames++) {
            delay_read(&d, frames, out);
            for (int i = 0; i < TICK_QUADS; i++)
                assert_false(
                    quad_any(out[i] != quad_positive(counting(tick * TICK_FRAMES + i * LANES - frames))));
        }
    }
}

TEST(a_glide_reads_between_frames_at_any_speed)
{
    const double glides[][2] = {{2, 2}, {LONGEST, LONGEST}, {2, 66}, {130, 2}, {77.3, 80.9}, {200.5, 90.25}};
    quad memory[DELAY_QUADS(LONGEST)] = {0}, out[TICK_QUADS];
    Delay d = {0};
    delay_attach(&d, memory, DELAY_QUADS(LONGEST));
    for (int tick = 0; tick < TICKS; tick++) {
        write_counting(&d, tick);
        for (int k = 0; tick > 4 && k < 6; k++) {
            double from = glides[k][0], to = glides[k][1];
            delay_glide(&d, from, to, out);
            for (int n = 0; n < TICK_FRAMES; n++)
                assert_near(out[n / LANES][n % LANES],
                            tick * TICK_FRAMES + n - from - (to - from) * (n + 1) / TICK_FRAMES, 1e-3);
        }
    }
}

TEST(taps_serve_a_loop_as_short_as_a_quad)
{
    quad memory[5] = {0};
    Delay d = {0};
    delay_attach(&d, memory, 5);
    for (int frame = 0; frame < 200; frame += LANES) {
        for (int frames = LANES; frame > 20 && frames < 20; frames++) {
            assert_false(quad_any(delay_tap(&d, frames) != counting(frame - frames)));
            assert_false(
                quad_any(delay_tap_between(&d, (float)frames + 0.25f) != counting(frame - frames) - 0.25f));
            assert_false(quad_any(delay_oldest(&d) != counting(frame - 20)));
        }
        delay_push(&d, counting(frame));
    }
}

TEST(values_come_back_from_a_filled_past)
{
    quad memory[2];
    Delay d = {0};
    delay_attach(&d, memory, 2);
    delay_fill(&d, 100);
    for (int step = 0; step < 30; step++) {
        delay_put(&d, (float)(100 + step));
        assert_near(delay_value(&d, 0), 100 + step, 0);
        assert_near(delay_value(&d, 6.5f), step > 6 ? 93.5 + step : 100, 0);
    }
}

TEST(a_network_falls_by_60_db_in_its_decay_time)
{
    static Fdn f;
    Layer layer = layer_at(48000);
    fdn_design(&f, &layer, 0.004f, 0.2f);
    double energy[4] = {0};
    for (int tick = 0; tick < 300; tick++) {
        quad sound[TICK_QUADS] = {{tick == 0 ? 1 : 0}};
        fdn_apply(&f, sound);
        energy[tick / 75] += energy_of(sound);
    }
    assert_near(10 * log10(energy[3] / energy[1]), -60, 1.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_comes_back_at_every_delay),
        cmocka_unit_test(a_glide_reads_between_frames_at_any_speed),
        cmocka_unit_test(taps_serve_a_loop_as_short_as_a_quad),
        cmocka_unit_test(values_come_back_from_a_filled_past),
        cmocka_unit_test(a_network_falls_by_60_db_in_its_decay_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
