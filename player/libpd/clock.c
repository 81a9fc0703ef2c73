/* This is compiled in place of Pd's m_sched.c. Its sched_tick() counts in a variable that all instances
 * share, which is a race once several threads render. */
#include "instances.h"
#include <m_sched.c> // NOLINT(bugprone-suspicious-include)

void us_instance_tick(void)
{
    t_pdinstance *pd = pd_this;
    double end = pd->pd_systime + SYSTIMEPERTICK;
    for (t_clock *due; (due = pd->pd_clock_setlist) && due->c_settime < end;) {
        pd->pd_systime = due->c_settime;
        clock_unset(due);
        due->c_fn(due->c_owner);
    }
    pd->pd_systime = end;
    dsp_tick();
}
