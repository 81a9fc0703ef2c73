/* The calls of unsampled_player.h. */
#include "abstractions.h"
#include "dsp/quad.h"
#include "files/number.h"
#include "libpd/instances.h"
#include "queue.h"
#include "sound.h"
#include <stdlib.h>

#define SPACES " \t"

enum { LEAST_RATE = 8000, MOST_RATE = 384000 };

struct unsampled_player {
    int frames_left; /* of the last block */
    Sound sound;
    Queue queue;
};

static _Thread_local Sentence last_error;

static Sentence *new_error(void)
{
    last_error.text[0] = '\0';
    return &last_error;
}

const char *unsampled_error(void)
{
    return last_error.text;
}

unsampled_player *unsampled_open(const char *box, int rate)
{
    Sentence fault = {""};
    unsampled_player *player = calloc(1, sizeof *player);
    if (!player)
        us_say(&fault, "the memory is full");
    else if (rate < LEAST_RATE || rate > MOST_RATE)
        us_say(&fault, "the rate must be %d to %d Hz, but is %d", LEAST_RATE, MOST_RATE, rate);
    else if (us_sound_open(&player->sound, box ? box : "", rate, &fault))
        return player;
    free(player);
    last_error = fault;
    return NULL;
}

void unsampled_close(unsampled_player *player)
{
    if (player)
        us_sound_close(&player->sound);
    free(player);
}

/* Numbers may end the name, as in "gear 2". They then come before the values. */
static bool read_name(Message *message, const char *name)
{
    message->words = message->letters = message->count = 0;
    for (const char *word = name + strspn(name, SPACES); *word; word += strspn(word, SPACES)) {
        size_t length = strcspn(word, SPACES);
        int letters = message->letters;
        double number;
        if (!add_word(message, word, length))
            return false;
        if (*word < 'A' && us_read_number(message->text + letters, &number)) {
            if (message->count == MOST_VALUES)
                return false;
            message->values[message->count++] = (float)number;
            message->letters = letters;
            message->words--;
        } else if (message->count > 0) {
            return false;
        }
        word += length;
    }
    return message->words > 0;
}

static bool compose(Message *message, const char *name, const float *values, int count, Sentence *fault)
{
    if (!read_name(message, name)) {
        us_say(fault, "a name is 1 to %d short words, and then perhaps numbers, but got '%s'", MOST_WORDS,
               name);
        return false;
    }
    if (count < 0 || count > MOST_VALUES - message->count || (count > 0 && !values)) {
        us_say(fault, "a message has 0 to %d values, but '%s' got a count of %d%s", MOST_VALUES, name, count,
               values ? "" : " and NULL");
        return false;
    }
    for (int i = 0; i < count; i++)
        message->values[message->count++] = values[i];
    for (int i = 0; i < message->count; i++) {
        if (!isfinite(message->values[i])) {
            us_say(fault, "'%s' got NaN or infinity", name);
            return false;
        }
    }
    return true;
}

/* What the user's patch does not describe may be an event. */
static Meaning meaning_of(const Sound *sound, Message *message, Sentence *fault)
{
    if (us_sound_receiver(sound, message->text))
        return IS_EVENT;
    if (!sound->inlet) {
        us_say(fault, "the patch has no inlet and no [receive %s]; it receives", message->text);
        for (int i = 0; i < sound->receiver_count; i++)
            us_say(fault, " %s", sound->receivers[i]->s_name);
        return IS_WRONG;
    }
    Meaning meaning = us_vocabulary_check(&sound->vocabulary, message, fault);
    return meaning != IS_UNKNOWN ? meaning : sound->is_own ? IS_EVENT : IS_WRONG;
}

int unsampled_send(unsampled_player *player, const char *name, const float *values, int count)
{
    if (!player) {
        us_say(new_error(), "there is no player");
        return UNSAMPLED_WRONG;
    }
    Message message;
    Sentence fault;
    fault.text[0] = '\0';
    Meaning meaning = compose(&message, name ? name : "", values, count, &fault)
                          ? meaning_of(&player->sound, &message, &fault)
                          : IS_WRONG;
    if (meaning == IS_WRONG) {
        last_error = fault;
        return UNSAMPLED_WRONG;
    }
    if (us_queue_put(&player->queue, &message, meaning == IS_EVENT))
        return UNSAMPLED_OK;
    us_say(new_error(), "'%s' was not sent: the queue is full, because the sound is not being rendered",
           name);
    return UNSAMPLED_FULL;
}

static void deliver_messages(unsampled_player *player)
{
    Message message;
    for (uint32_t until = player->queue.claimed; us_queue_take(&player->queue, until, &message);)
        us_sound_tell(&player->sound, &message);
}

/* [dac~] adds to the block, so what has been read is cleared. */
static void move_out(float *restrict stereo, t_sample *restrict left, int frames)
{
    t_sample *right = left + BLOCK_FRAMES;
    int i = 0;
    for (; i + LANES <= frames; i += LANES) {
        quad l, r;
        memcpy(&l, left + i, sizeof l);
        memcpy(&r, right + i, sizeof r);
        quad pairs[] = {{l[0], r[0], l[1], r[1]}, {l[2], r[2], l[3], r[3]}, {0}};
        memcpy(stereo + 2 * i, &pairs[0], sizeof l);
        memcpy(stereo + 2 * i + LANES, &pairs[1], sizeof l);
        memcpy(left + i, &pairs[2], sizeof l);
        memcpy(right + i, &pairs[2], sizeof l);
    }
    for (; i < frames; i++) {
        stereo[2 * i] = left[i];
        stereo[2 * i + 1] = right[i];
        left[i] = right[i] = 0;
    }
}

void unsampled_render(unsampled_player *player, float *stereo, int frames)
{
    if (!player) {
        memset(stereo, 0, frames > 0 ? 2 * (size_t)frames * sizeof *stereo : 0);
        return;
    }
    pd_setinstance(player->sound.pd);
    if (frames > player->frames_left)
        deliver_messages(player);
    while (frames > 0) {
        if (player->frames_left == 0) {
            us_instance_tick();
            player->frames_left = BLOCK_FRAMES;
        }
        int piece = frames < player->frames_left ? frames : player->frames_left;
        move_out(stereo, player->sound.samples + BLOCK_FRAMES - player->frames_left, piece);
        player->frames_left -= piece;
        frames -= piece;
        stereo += 2 * piece;
    }
}

const unsampled_parameter *unsampled_parameter_at(const unsampled_player *player, int index)
{
    bool exists = player && index >= 0 && index < player->sound.vocabulary.row_count;
    return exists ? &player->sound.vocabulary.rows[index] : NULL;
}

const char *unsampled_sound_at(int index)
{
    for (int i = 0; us_sound_names[i]; i++)
        if (i == index)
            return us_sound_names[i];
    return NULL;
}

float unsampled_read(const unsampled_player *player, const char *name)
{
    return player && name ? us_answers_read(&player->sound.answers, name) : NAN;
}

const char *unsampled_complaint(unsampled_player *player)
{
    return player && us_answers_take_complaint(&player->sound.answers, &last_error) ? last_error.text : NULL;
}
