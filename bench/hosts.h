/* Runs a trial in Pd or in libpd: once with the subject and once without. Of the laps the quickest counts,
 * since whatever else the machine does can only add time. */
#pragma once

#include "trial.h"

typedef struct {
    double busy_ns, idle_ns; /* a frame, for one copy: with the subject, and with only what drives it */
    double worst_ns;         /* their difference in the 99.9th-percentile block; libpd only */
    double kilobytes;        /* for one copy; libpd only */
} Cost;

/* Starts libpd, and shows both hosts where the library is. */
void hosts_init(const char *library_folder);

Cost cost_in_pd(const Trial *trial);
Cost cost_in_libpd(const Trial *trial);
