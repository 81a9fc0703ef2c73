/* Hands messages from any number of threads to the one that renders. Nobody waits, locks or allocates.
 *
 * A sender claims a stretch of the ring with one compare-and-swap, fills it, and writes its first cell last.
 * The taker stops at a first cell that is still zero, and zeroes what it has taken. */
#pragma once

#include "message.h"
#include <stdatomic.h>
#include <stdint.h>

enum { QUEUE_CELLS = 1 << 16 };

/* It starts as zeros. */
typedef struct {
    _Atomic uint32_t claimed, taken;
    _Atomic uint32_t cell[QUEUE_CELLS];
} Queue;

/* False if the queue is full. Its last quarter is for events alone, so that values cannot crowd them out. */
bool us_queue_put(Queue *queue, const Message *message, bool is_event);

/* Takes the next message, if it is whole and was claimed before the queue's count stood at `until`. */
bool us_queue_take(Queue *queue, uint32_t until, Message *message);
