/* A layer as the core would fill it in. */
#pragma once

#include "dsp/layer.h"

static inline Layer layer_at(float rate)
{
    Layer layer = {.gain = 1, .pitch = 1, .length = 1, .rate = rate};
    layer.cycles_per_hz = 1 / rate;
    layer.tick_seconds = TICK_FRAMES / rate;
    noise_seed(&layer.noise, 1);
    noise_set_rate(&layer.noise, rate);
    return layer;
}

static inline double energy_of(const quad *tick)
{
    double sum = 0;
    for (int i = 0; i < TICK_QUADS; i++)
        sum += quad_sum(tick[i] * tick[i]);
    return sum;
}
