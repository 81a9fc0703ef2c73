#include "models/rainfall.h"
#include "unit.h"

/* What a rain gauge of one square metre sees in 20 seconds. */
typedef struct {
    double mm_per_hour, mean_mm, per_second;
} Gauge;

static Gauge gauge(float mm_per_hour, float smallest_mm)
{
    Rainfall rain = rainfall_of(mm_per_hour, 1, smallest_mm);
    Poisson clock = {0};
    Chance luck = {1};
    double cubic_mm = 0, count = 0, in_the_air = 0, their_mm = 0;
    for (int tick = 0; tick < 20000; tick++)
        for (Raindrop drop; rainfall_next(&rain, &clock, &luck, 0.001f, &drop); count++) {
            cubic_mm += TAU / 12 * pow(drop.mm, 3);
            in_the_air += 1 / drop.mps;
            their_mm += (drop.mm - smallest_mm) / drop.mps;
        }
    return (Gauge){cubic_mm * 1e-6 * 3600 / 20, their_mm / in_the_air, count / 20};
}

TEST(the_volume_of_the_drops_returns_the_rate_within_a_fifth)
{
    for (int rate = 2; rate <= 128; rate *= 4)
        assert_near(gauge((float)rate, 0).mm_per_hour / rate, 1, 0.2);
}

TEST(drops_grow_with_the_rate_to_the_power_of_0_21_and_come_more_often)
{
    Gauge light = gauge(1, 0.3f), heavy = gauge(100, 0.3f);
    assert_near(log(heavy.mean_mm / light.mean_mm) / log(100), 0.21, 0.01);
    assert_true(heavy.per_second > 5 * light.per_second);
}

TEST(a_drop_of_2_mm_falls_at_6_and_a_half_metres_a_second)
{
    assert_near(raindrop_mps(2), 6.5, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_volume_of_the_drops_returns_the_rate_within_a_fifth),
        cmocka_unit_test(drops_grow_with_the_rate_to_the_power_of_0_21_and_come_more_often),
        cmocka_unit_test(a_drop_of_2_mm_falls_at_6_and_a_half_metres_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
