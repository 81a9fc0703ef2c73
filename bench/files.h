/* Reading and writing, for a program that has no use for carrying on after a failure. */
#pragma once

#include <stdio.h>

_Noreturn void give_up(const char *what, const char *why);
FILE *open_or_give_up(const char *path, const char *mode);

/* The whole of a file, which the caller owns. */
char *read_text(const char *path);
