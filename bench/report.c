#include "report.h"
#include "hosts.h"
#include <math.h>
#include <stdio.h>

#define LAP_MS 5000.0
#define MOMENT_MS 250.0

enum { CROWD = 256, LAPS = 8, FEW_LAPS = 1 };
enum { IN_PD, IN_LIBPD, HOSTS };
enum { ALONE, SIGNAL, AMONG_MANY, SMALL_BLOCKS, RESTING, COLUMNS };

static Cost costs[HOSTS][MOST_SUBJECTS][COLUMNS], book_costs[HOSTS];

/* It has no copies where the column does not apply. Crowds take most of the time, so Pd times them in one
 * round of three, and libpd only weighs them. */
static Trial trial_for(const Subject *subject, int column, int host, int round)
{
    int laps = subject->recorded ? 2 : LAPS;
    bool crowd = subject->workout && !subject->recorded && (host == IN_PD ? round % 3 == 1 : round == 1);
    double crowd_ms = host == IN_PD ? LAP_MS : 1;
    const Trial trials[COLUMNS] = {
        [ALONE] = {subject, BY_MESSAGES, 1, BLOCK, laps, LAP_MS, LAP_MS},
        [SIGNAL] = {subject, BY_SIGNAL, subject->signal != NULL, BLOCK, laps, LAP_MS, LAP_MS},
        [AMONG_MANY] = {subject, BY_MESSAGES, crowd * CROWD, BLOCK, FEW_LAPS, fmin(MOMENT_MS, crowd_ms),
                        crowd_ms},
        [SMALL_BLOCKS] = {subject, BY_MESSAGES, !subject->recorded, 1, FEW_LAPS, MOMENT_MS, LAP_MS},
        [RESTING] = {subject, AT_REST, subject->rest != NULL, BLOCK, laps, LAP_MS, LAP_MS},
    };
    return trials[column];
}

static void measure(int host, Trial trial, Cost *best)
{
    if (trial.copies == 0)
        return;
    Cost cost = host == IN_PD ? cost_in_pd(&trial) : cost_in_libpd(&trial);
    if (best->busy_ns == 0)
        *best = cost;
    best->busy_ns = fmin(best->busy_ns, cost.busy_ns);
    best->idle_ns = fmin(best->idle_ns, cost.idle_ns);
    best->worst_ns = fmin(best->worst_ns, cost.worst_ns);
}

static double net_ns(Cost cost)
{
    return cost.busy_ns - cost.idle_ns;
}

static void print_row(int host, const Subject *subject, const Cost *row)
{
    printf("%-20.20s %8.1f", subject->label, net_ns(row[ALONE]));
    for (int column = 0; column < COLUMNS; column++)
        if (host == IN_PD || column != AMONG_MANY)
            printf(row[column].busy_ns > 0 ? " %8.3f" : "        -",
                   net_ns(row[column]) / net_ns(book_costs[host]));
    if (host == IN_LIBPD)
        printf(" %8.1f %8.1f", row[ALONE].worst_ns / net_ns(row[ALONE]),
               row[row[AMONG_MANY].busy_ns > 0 ? AMONG_MANY : ALONE].kilobytes);
    printf("\n");
}

void report(const Subject *book, const Subject **subjects, int count, int rounds)
{
    for (int round = 1; round <= rounds; round++) {
        (void)fprintf(stderr, "Round %d of %d\n", round, rounds);
        for (int i = 0; i < count; i++) {
            for (int host = 0; host < HOSTS; host++) {
                if (i % 8 == 0)
                    measure(host, trial_for(book, ALONE, host, round), &book_costs[host]);
                for (int column = 0; column < COLUMNS; column++)
                    measure(host, trial_for(subjects[i], column, host, round), &costs[host][i][column]);
            }
        }
    }
    for (int host = 0; host < HOSTS; host++) {
        printf("\nIn %s, 1 W = %.1f ns a frame\n", host == IN_PD ? "Pd" : "libpd", net_ns(book_costs[host]));
        printf("%-20s %8s %8s %8s", "", "ns", "W", "signal W");
        printf("%s %8s %8s", host == IN_PD ? " of 256 W" : "", "block1 W", "rest W");
        printf(host == IN_LIBPD ? " %8s %8s\n" : "\n", "99.9%/W", "kB");
        for (int i = 0; i < count; i++)
            print_row(host, subjects[i], costs[host][i]);
    }
}
