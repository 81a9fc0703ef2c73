/* Measures every cell of the two tables in several rounds, and prints the quickest of each. A machine that
 * is shared can be a third slower for seconds at a time, which laps in a row do not outlast. */
#pragma once

#include "subjects.h"

/* Times the subjects against the book's wind, and prints a table for each host. */
void report(const Subject *book, const Subject **subjects, int count, int rounds);
