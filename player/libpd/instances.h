/* Instances of Pd that can be had while others play. */
#pragma once

#include <m_pd.h>

enum { MOST_INSTANCES = 1024 };

/* Once, after the last class has been made. */
int us_instances_begin(void);

/* Makes an unused instance the current one, or returns NULL. One thread at a time may call these two. */
t_pdinstance *us_instance_take(void);
void us_instance_give_back(t_pdinstance *instance);

/* Lets the current instance learn a hundred more names without allocating. */
void us_instance_stock_up(void);

/* Runs the current instance for one block, without a lock. */
void us_instance_tick(void);

/* Calls `visit` with each name to which something in the current instance listens. */
void us_instance_receivers(void (*visit)(void *context, t_symbol *name), void *context);
