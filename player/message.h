/* A message on its way from a game to Pd: words, and then numbers. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum { MOST_WORDS = 8, MOST_LETTERS = 256, MOST_VALUES = 64 };

typedef struct {
    int words, letters, count;
    char text[MOST_LETTERS]; /* each word with a zero after it */
    float values[MOST_VALUES];
} Message;

static inline const char *next_word(const char *word)
{
    return word + strlen(word) + 1;
}

/* False if it does not fit. */
static inline bool add_word(Message *message, const char *word, size_t length)
{
    if (message->words == MOST_WORDS || length >= (size_t)(MOST_LETTERS - message->letters))
        return false;
    memcpy(message->text + message->letters, word, length);
    message->letters += (int)length;
    message->text[message->letters++] = '\0';
    message->words++;
    return true;
}
