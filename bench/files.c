#include "files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *what, const char *why)
{
    (void)fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

FILE *open_or_give_up(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        give_up(path, strerror(errno));
    return file;
}

char *read_text(const char *path)
{
    FILE *file = open_or_give_up(path, "r");
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', file) < 0)
        give_up(path, "it is empty or cannot be read");
    (void)fclose(file);
    return text;
}
