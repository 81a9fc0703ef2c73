#include "abstractions.h"
#include <g_canvas.h>
#include <m_imp.h>
#include <string.h>

#define PREFIX "unsampled/"

/* Pd has these in no header. */
void canvas_popabstraction(t_canvas *canvas);
int pd_setloadingabstraction(t_symbol *name);

/* As binbuf_evalfile(). The patch is left as the current one. */
static void evaluate(const char *text, t_symbol *name, const char *folder)
{
    t_binbuf *patch = binbuf_new();
    binbuf_text(patch, text, strlen(text));
    t_pd *maker = s__N.s_thing;
    s__N.s_thing = &pd_canvasmaker;
    glob_setfilename(NULL, name, gensym(folder));
    binbuf_eval(patch, NULL, 0, NULL);
    s__N.s_thing = maker;
    binbuf_free(patch);
}

t_canvas *us_patch_new(const char *folder)
{
    evaluate("#N canvas 0 50 100 100 12;", gensym("player"), folder);
    t_canvas *canvas = canvas_getcurrent();
    pd_vmess(&canvas->gl_pd, gensym("pop"), "i", 0);
    return canvas;
}

static const char *scene_text(const char *name)
{
    for (const struct Scene *scene = us_scenes; scene->name; scene++)
        if (strcmp(name, scene->name) == 0)
            return (const char *)scene->text;
    return NULL;
}

/* As in Pd, a file beside the user's patch hides a scene of the same bare name. */
static void create(void *maker, t_symbol *name, int argc, t_atom *argv)
{
    (void)maker;
    t_canvas *parent = canvas_getcurrent();
    char folder[MAXPDSTRING], *file_name;
    int is_prefixed = strncmp(name->s_name, PREFIX, strlen(PREFIX)) == 0;
    const char *scene = scene_text(name->s_name + (is_prefixed ? strlen(PREFIX) : 0));
    int file =
        is_prefixed ? -1 : canvas_open(parent, name->s_name, ".pd", folder, &file_name, sizeof folder, 0);
    if (file >= 0)
        sys_close(file);

    pd_this->pd_newest = NULL;
    if ((file < 0 && !scene) || pd_setloadingabstraction(name))
        return;
    canvas_setargs(argc, argv);
    if (file >= 0)
        binbuf_evalfile(gensym(file_name), gensym(folder));
    else
        evaluate(scene, name, ".");
    pd_this->pd_newest = NULL;
    if (canvas_getcurrent() != parent)
        canvas_popabstraction(canvas_getcurrent());
    canvas_setargs(0, NULL);
}

void us_abstractions_setup(void)
{
    class_addanything(pd_objectmaker, create);
}
