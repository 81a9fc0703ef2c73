#include "layer.h"
#include "models/shock.h"
#include "models/terrain.h"
#include "unit.h"
#include <complex.h>

enum { MOST_FRAMES = 1 << 15 };

typedef struct {
    int frames;
    float rate, frame[MOST_FRAMES];
} Wave;

static const Wave *wave_of(Shock shock, float rate)
{
    static Wave wave;
    Layer layer = layer_at(rate);
    Shocks all = {0};
    us_shocks_add(&all, shock, &layer);
    wave.rate = rate;
    for (wave.frames = 0; all.count > 0; wave.frames += TICK_FRAMES) {
        quad left[TICK_QUADS] = {0}, right[TICK_QUADS] = {0};
        assert_true(us_shocks_mix(&all, &layer, left, right) && wave.frames < MOST_FRAMES);
        for (int n = 0; n < TICK_FRAMES; n++)
            wave.frame[wave.frames + n] = left[n / LANES][n % LANES];
    }
    return &wave;
}

static double amplitude_at(const Wave *wave, double hz)
{
    double complex sum = 0;
    for (int n = 0; n < wave->frames; n++)
        sum += wave->frame[n] * cexp(I * TAU * hz * n / wave->rate);
    return cabs(sum) / wave->rate;
}

static void assert_peaks_at(const Wave *wave, double hz)
{
    assert_true(amplitude_at(wave, hz) > amplitude_at(wave, 1.08 * hz));
    assert_true(amplitude_at(wave, hz) > amplitude_at(wave, hz / 1.08));
    assert_true(amplitude_at(wave, 0) < 0.01 * amplitude_at(wave, hz));
}

TEST(a_shock_has_its_onset_its_peak_and_its_pitch_and_no_net_area_at_any_rate)
{
    for (int rate = 24000; rate <= 192000; rate *= 2)
        for (ShockShape shape = N_WAVE; shape <= FRIEDLANDER; shape++) {
            const Wave *wave = wave_of((Shock){shape, 0.0123f, 0.004f, 1e-4f, 0.5f, 0}, (float)rate);
            assert_peaks_at(wave, (shape == N_WAVE ? N_WAVE_PEAK_CYCLES : 1 / TAU) / 0.004);
            int onset = (int)(0.0123 * rate);
            assert_near(wave->frame[onset - 2], 0, 0);
            assert_near(wave->frame[onset + rate / 10000], 0.49, 0.025);
        }
}

TEST(air_takes_3_db_from_a_shock_at_its_corner)
{
    for (ShockShape shape = N_WAVE; shape <= FRIEDLANDER; shape++) {
        double hz = air_corner_hz(1000);
        Shock shock = {shape, 0, (float)(10 / hz), 0, 1, 0};
        double sharp = amplitude_at(wave_of(shock, 48000), hz);
        shock.rise_seconds = shock_rise_seconds(1000);
        assert_near(20 * log10(amplitude_at(wave_of(shock, 48000), hz) / sharp), -3, 1);
    }
}

TEST(a_roar_has_its_level_at_any_rate_pitch_and_roughness)
{
    for (int rate = 24000; rate <= 96000; rate *= 4)
        for (int hz = 100; hz <= 400; hz *= 4)
            for (int rough = 0; rough <= 1; rough++) {
                Layer layer = layer_at((float)rate);
                Roar roar = {0};
                double energy = 0;
                for (int tick = 0; tick < 10 * rate / TICK_FRAMES; tick++) {
                    quad left[TICK_QUADS] = {0}, right[TICK_QUADS] = {0};
                    us_roar_mix(&roar, &(RoarSound){1, (float)hz, 8000, (float)rough, 0}, &layer, left,
                                right);
                    energy += energy_of(left);
                }
                assert_near(10 * log10(energy / (10 * rate)), 0, 1.5);
            }
}

TEST(terrain_gives_its_energy_back_darker_the_later_and_then_rests)
{
    Layer layer = layer_at(48000);
    Terrain terrain = {0};
    terrain_add(&terrain, 0.01f, 20, 400);
    double energy[8] = {0}, slopes[8] = {0}, total = 0;
    int tick = 0;
    for (bool sounding = true; sounding; tick++) {
        quad left[TICK_QUADS] = {0}, right[TICK_QUADS] = {0};
        sounding = us_terrain_mix(&terrain, &(Land){0.02f, 3, 5, 2}, &layer, left, right);
        assert_true(tick < 8 * 750);
        energy[tick / 750] += energy_of(left);
        total += energy_of(left) / 48000;
        for (int i = 0; i < TICK_QUADS; i++)
            slopes[tick / 750] += square(left[i][1] - left[i][0]);
    }
    assert_near(10 * log10(total / 0.01), 0, 2.5);
    assert_near(10 * log10(energy[1] / energy[2]), 20, 3.5);
    assert_true(slopes[2] / energy[2] < 0.5 * slopes[0] / energy[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shock_has_its_onset_its_peak_and_its_pitch_and_no_net_area_at_any_rate),
        cmocka_unit_test(air_takes_3_db_from_a_shock_at_its_corner),
        cmocka_unit_test(a_roar_has_its_level_at_any_rate_pitch_and_roughness),
        cmocka_unit_test(terrain_gives_its_energy_back_darker_the_later_and_then_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
