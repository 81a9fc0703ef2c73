/* This is compiled in place of Pd's m_binbuf.c, so that 0.5 in a box or a patch is the same in every locale.
 * libpd would otherwise have to change the locale of the whole game. */
#include "files/number.h"
#include <stdlib.h>

static double number_in(const char *word)
{
    double number = 0;
    us_read_number(word, &number);
    return number;
}

#define atof number_in
#include <m_binbuf.c> // NOLINT(bugprone-suspicious-include)
