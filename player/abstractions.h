/* Makes abstractions from the scenes inside the binary, and from the user's files. */
#pragma once

#include <m_pd.h>

/* The build writes these two lists, and ends each with NULL. */
extern const char *const us_sound_names[];
extern const struct Scene {
    const char *name;
    const unsigned char *text;
} us_scenes[];

/* Takes the place of Pd's loader, which would add a class for each name, and so stop every instance. */
void us_abstractions_setup(void);

/* An empty patch that lies in that folder. */
t_canvas *us_patch_new(const char *folder);
