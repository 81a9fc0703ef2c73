/* This is compiled in place of Pd's m_class.c, whose private parts it needs.
 *
 * Every class has an array of method tables, one for each instance. pdinstance_new() and pdinstance_free()
 * reallocate all those arrays, so they stop every other instance with a lock. Here the arrays get their full
 * length once, and an instance is never freed, but used again. */
#include <stddef.h>

#define PD_CLASS_DEF
#include "instances.h"

static void *allocate(const char *caller, size_t size);
#undef t_getbytes
#define t_getbytes(size) allocate(__func__, size)

#include <m_class.c> // NOLINT(bugprone-suspicious-include)

enum { NAME_BYTES = 8192, FIRST_DOLLAR_ZERO = 2000 };

/* Memory in stock for new symbols, so that a name that Pd has not seen needs no allocation. */
static struct Stock {
    char *next;
    size_t left;
} stocks[MOST_INSTANCES + 1];

static t_class *first_class;
static t_pdinstance *unused[MOST_INSTANCES];
static int unused_count;

static void *allocate(const char *caller, size_t size)
{
    struct Stock *stock = pd_this && strcmp(caller, "dogensym") == 0 ? &stocks[pd_this->pd_instanceno] : NULL;
    size_t aligned = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (!stock || stock->left < aligned)
        return getbytes(size);
    stock->left -= aligned;
    stock->next += aligned;
    return stock->next - aligned;
}

void us_instance_stock_up(void)
{
    struct Stock *stock = &stocks[pd_this->pd_instanceno];
    char *fresh = stock->left < NAME_BYTES / 2 ? calloc(NAME_BYTES, 1) : NULL;
    if (fresh)
        *stock = (struct Stock){fresh, NAME_BYTES};
}

/* An array with an item for each instance, of which the first is kept. */
static void *lengthened(void *array)
{
    void **longer = calloc(MOST_INSTANCES + 1, sizeof *longer);
    if (longer) {
        *longer = *(void **)array;
        free(array);
    }
    return longer;
}

int us_instances_begin(void)
{
    first_class = class_list;
    for (t_class *c = first_class; c; c = c->c_next)
        if (!(c->c_methods = lengthened(c->c_methods)))
            return 0;
    return (pd_instances = lengthened(pd_instances)) != NULL;
}

static t_pdinstance *new_instance(void)
{
    t_pdinstance *x = pd_ninstances <= MOST_INSTANCES ? calloc(1, sizeof *x) : NULL;
    if (!x)
        return NULL;
    x->pd_instanceno = pd_ninstances;
    pd_setinstance(x);
    s_inter_newpdinstance();
    pdinstance_init(x);
    for (t_class *c = first_class; c; c = c->c_next) {
        t_methodentry *methods = copybytes(c->c_methods[0], (size_t)c->c_nmethod * sizeof *methods);
        for (int i = 0; i < c->c_nmethod; i++)
            methods[i].me_name = gensym(methods[i].me_name->s_name);
        c->c_methods[x->pd_instanceno] = methods;
    }
    pd_instances[pd_ninstances++] = x;
    pd_bind(&glob_pdobject, gensym("pd"));
    text_template_init();
    garray_init();
    return x;
}

t_pdinstance *us_instance_take(void)
{
    t_pdinstance *x = unused_count > 0 ? unused[--unused_count] : new_instance();
    if (x) {
        pd_setinstance(x);
        x->pd_systime = 0;
        x->pd_gui->i_dollarzero = FIRST_DOLLAR_ZERO; /* or the names made from $0 would pile up */
    }
    return x;
}

void us_instance_give_back(t_pdinstance *instance)
{
    unused[unused_count++] = instance;
}

void us_instance_receivers(void (*visit)(void *context, t_symbol *name), void *context)
{
    for (int i = 0; i < SYMTABHASHSIZE; i++)
        for (t_symbol *name = pd_this->pd_symhash[i]; name; name = name->s_next)
            if (name->s_thing)
                visit(context, name);
}
