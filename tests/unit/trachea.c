#include "../../externals/living/trachea.h"
#include "unit.h"

static float strongest_hz(float metres, int low, int high)
{
    float best = (float)low;
    for (int hz = low; hz < high; hz += 10)
        if (trachea_gain(metres, quad_of((float)hz))[0] > trachea_gain(metres, quad_of(best))[0])
            best = (float)hz;
    return best;
}

TEST(a_tube_of_4_cm_rings_at_2100_and_6400_hz)
{
    assert_near(strongest_hz(0.04f, 100, 4000), 2100, 60);
    assert_near(strongest_hz(0.04f, 4000, 8000), 6400, 60);
    assert_near(strongest_hz(0.02f, 100, 8000), 4300, 60);
    assert_true(trachea_gain(0.04f, quad_of(4300))[0] < 0.6f * trachea_gain(0.04f, quad_of(2100))[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_tube_of_4_cm_rings_at_2100_and_6400_hz)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
