#include "rig.h"
#include "pd/unsampled.h"
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <z_libpd.h>

enum { LONGEST_TEXT = 2000, MOST_ATOMS = 100 };

void sched_tick(void); /* Pd's: moves time on by one block */

char rig_console[1 << 16];
static char folder[LONGEST_TEXT];
static void *patch;

static void print(const char *text)
{
    strncat(rig_console, text, sizeof rig_console - strlen(rig_console) - 1);
}

void rig_start(const char *root)
{
    libpd_set_printhook(print);
    libpd_init();
    unsampled_setup();
    (void)snprintf(folder, sizeof folder, "%s/abstractions", root);
    libpd_add_to_search_path(folder);
    (void)snprintf(folder, sizeof folder, "%s/tests/reliability", root);
}

void rig_send(const char *text)
{
    char copy[LONGEST_TEXT], *end = NULL;
    t_atom atoms[MOST_ATOMS];
    int count = 0;
    (void)snprintf(copy, sizeof copy, "%s", text);
    for (char *word = strtok(copy, " "); word && count < MOST_ATOMS; word = strtok(NULL, " ")) {
        libpd_set_float(&atoms[count], strtof(word, &end));
        if (*end)
            libpd_set_symbol(&atoms[count], word);
        count++;
    }
    if (count < 2 || !atom_getsymbol(atoms)->s_thing)
        abort();
    sys_lock();
    rig_is_counting = true;
    pd_forwardmess(atom_getsymbol(atoms)->s_thing, count - 1, atoms + 1);
    rig_is_counting = false;
    sys_unlock();
}

void rig_connect(int source, int outlet, int sink, int inlet)
{
    char text[LONGEST_TEXT];
    (void)snprintf(text, sizeof text, "pd-subject connect %d %d %d %d", source, outlet, sink, inlet);
    rig_send(text);
}

void rig_open(const char *box, int outlet_count)
{
    char text[LONGEST_TEXT];
    patch = libpd_openfile("rig.pd", folder);
    (void)snprintf(text, sizeof text, "pd-subject obj 0 0 %s", box);
    rig_send(text);
    rig_send("pd-subject loadbang");
    rig_send("block 1");
    rig_connect(RIG_IN0, 0, RIG_BOX, 0);
    for (int outlet = 0; outlet < outlet_count && RIG_OUT0 + outlet <= RIG_OUT1; outlet++)
        rig_connect(RIG_BOX, outlet, RIG_OUT0 + outlet, 0);
}

void rig_close(void)
{
    libpd_closefile(patch);
    rig_send("pd dsp 0");
    /* Pd frees a part of a patch a second later, which must not be counted against the next box. */
    for (double later = clock_getsystimeafter(1100); clock_getlogicaltime() < later;)
        sched_tick();
}

void rig_set_rate(int rate)
{
    libpd_init_audio(2, 2, rate);
    canvas_update_dsp();
}

void rig_run(int blocks, const float *in, float *out)
{
    feclearexcept(FE_UNDERFLOW);
    libpd_process_float(blocks, in, out);
    rig_counts.underflows += fetestexcept(FE_UNDERFLOW) != 0;
}
