#include "queue.h"

_Static_assert(ATOMIC_INT_LOCK_FREE == 2, "the queue needs atomics that never lock");

enum { CELL_BYTES = sizeof(uint32_t) };

static uint32_t text_cells(const Message *message)
{
    return (uint32_t)(message->letters + CELL_BYTES - 1) / CELL_BYTES;
}

static uint32_t write_cells(Queue *queue, uint32_t at, const void *bytes, uint32_t cells)
{
    for (uint32_t i = 0, value; i < cells; i++) {
        memcpy(&value, (const char *)bytes + i * CELL_BYTES, CELL_BYTES);
        atomic_store_explicit(&queue->cell[at++ % QUEUE_CELLS], value, memory_order_relaxed);
    }
    return at;
}

static uint32_t clear_cells(Queue *queue, uint32_t at, void *bytes, uint32_t cells)
{
    for (uint32_t i = 0; i < cells; i++, at++) {
        uint32_t value = atomic_load_explicit(&queue->cell[at % QUEUE_CELLS], memory_order_relaxed);
        atomic_store_explicit(&queue->cell[at % QUEUE_CELLS], 0, memory_order_relaxed);
        memcpy((char *)bytes + i * CELL_BYTES, &value, CELL_BYTES);
    }
    return at;
}

bool us_queue_put(Queue *queue, const Message *message, bool is_event)
{
    uint32_t cells = 1 + text_cells(message) + (uint32_t)message->count;
    uint32_t room = is_event ? QUEUE_CELLS : QUEUE_CELLS / 4 * 3, start = queue->claimed;
    do {
        /* This is negative if `start` is out of date, and the swap then fails. */
        if ((int32_t)(start + cells - queue->taken) > (int32_t)room)
            return false;
    } while (!atomic_compare_exchange_weak(&queue->claimed, &start, start + cells));

    uint32_t at = write_cells(queue, start + 1, message->text, text_cells(message));
    write_cells(queue, at, message->values, (uint32_t)message->count);
    uint32_t sizes = (uint32_t)(message->letters << 16 | message->words << 8 | message->count);
    atomic_store_explicit(&queue->cell[start % QUEUE_CELLS], sizes, memory_order_release);
    return true;
}

bool us_queue_take(Queue *queue, uint32_t until, Message *message)
{
    uint32_t at = atomic_load_explicit(&queue->taken, memory_order_relaxed), sizes;
    if (at == until || !atomic_load_explicit(&queue->cell[at % QUEUE_CELLS], memory_order_acquire))
        return false;
    at = clear_cells(queue, at, &sizes, 1);
    message->letters = (int)(sizes >> 16);
    message->words = (int)(sizes >> 8 & 255);
    message->count = (int)(sizes & 255);
    at = clear_cells(queue, at, message->text, text_cells(message));
    at = clear_cells(queue, at, message->values, (uint32_t)message->count);
    atomic_store_explicit(&queue->taken, at, memory_order_release);
    return true;
}
