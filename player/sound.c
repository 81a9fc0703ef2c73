#include "sound.h"
#include "abstractions.h"
#include "libpd/instances.h"
#include "pd/unsampled.h"
#include <ctype.h>
#include <g_canvas.h>
#include <m_imp.h>
#include <pthread.h>
#include <s_stuff.h>
#include <signal.h>
#include <stdlib.h>
#include <z_libpd.h>

#define ERROR_MARK "error: "
#define SUFFIX ".pd"

/* Pd loads patches through globals, so one thread at a time opens or closes. Rendering touches none of them.
 */
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static t_class *listener_class;
static Sound *sounds[MOST_INSTANCES + 1]; /* by the number of their instance */

static void on_print(const char *text)
{
    Sound *sound = sounds[pd_this->pd_instanceno];
    if (!sound)
        return;
    if (strncmp(text, ERROR_MARK, strlen(ERROR_MARK)) == 0) {
        us_answers_complain(&sound->answers, text + strlen(ERROR_MARK));
    } else if (strstr(text, "couldn't create")) {
        Sentence line = {""};
        us_say(&line, "cannot create [%s]", sound->last_box.text);
        us_answers_complain(&sound->answers, line.text);
    } else if (strstr(text, "): ")) {
        text = strstr(text, "): ") + 3;
        sound->last_box.text[0] = '\0';
        us_say(&sound->last_box, "%.*s", (int)strcspn(text, "\n"), text);
    }
}

static void on_answer(Sound *sound, t_symbol *selector, int argc, t_atom *argv)
{
    if (sound->asked)
        (sound->asked_for_values ? us_vocabulary_learn_value : us_vocabulary_learn)(sound->asked, selector,
                                                                                    argc, argv);
    else if (argc > 0 && argv->a_type == A_FLOAT)
        us_answers_note(&sound->answers, selector->s_name, argv->a_w.w_float);
}

/* libpd_init() makes the process ignore SIGFPE, by which .NET notices a division by zero. */
static void start_libpd(void)
{
#ifdef _WIN32
    void (*handler)(int) = signal(SIGFPE, SIG_DFL);
    libpd_init();
    (void)signal(SIGFPE, handler);
#else
    struct sigaction handler;
    sigaction(SIGFPE, NULL, &handler);
    libpd_init();
    sigaction(SIGFPE, &handler, NULL);
#endif
}

static bool start_once(void)
{
    static bool is_started;
    if (!listener_class) {
        sys_printhook = on_print;
        start_libpd();
        unsampled_setup();
        us_abstractions_setup();
        listener_class = class_new(gensym("player"), NULL, NULL, sizeof(Sound), CLASS_PD, A_NULL);
        class_addanything(listener_class, on_answer);
        is_started = us_instances_begin();
    }
    return is_started;
}

void us_sound_tell(Sound *sound, const Message *message)
{
    t_atom atoms[MOST_WORDS + MOST_VALUES];
    int count = 0;
    for (const char *word = message->text; count < message->words; word = next_word(word))
        atoms[count++] = word_atom(word);
    for (int i = 0; i < message->count; i++)
        atoms[count++] = number_atom(message->values[i]);

    t_symbol *receiver = us_sound_receiver(sound, message->text);
    if (!receiver)
        pd_typedmess(sound->inlet, atoms->a_w.w_symbol, count - 1, atoms + 1);
    else if (receiver->s_thing && count == 1)
        pd_bang(receiver->s_thing);
    else if (receiver->s_thing)
        pd_forwardmess(receiver->s_thing, count - 1, atoms + 1);
}

static void ask(Sound *sound, Message path, const char *question)
{
    if (add_word(&path, question, strlen(question)) && add_word(&path, ANSWERS, strlen(ANSWERS)))
        us_sound_tell(sound, &path);
}

/* `path` names the parts that lead to the one that is asked. */
static void learn(Sound *sound, Vocabulary *vocabulary, Message path)
{
    sound->asked = vocabulary;
    sound->asked_for_values = false;
    ask(sound, path, "describe");
    sound->asked_for_values = true;
    if (vocabulary->name && path.words == 0)
        ask(sound, path, "report");
    for (struct Part *part = vocabulary->parts; part < vocabulary->parts + vocabulary->part_count; part++) {
        Message longer = path;
        part->vocabulary = calloc(1, sizeof *part->vocabulary);
        if (part->vocabulary && add_word(&longer, part->name, strlen(part->name)))
            learn(sound, part->vocabulary, longer);
    }
    sound->asked = NULL;
}

/* Pd's own names and those made from $0 are none of the game's business. */
static void note_receiver(void *context, t_symbol *name)
{
    Sound *sound = context;
    if (name->s_name[0] == '#' || isdigit((unsigned char)name->s_name[0]) || is_named(name, "pd") ||
        strncmp(name->s_name, "pd-", 3) == 0 || is_named(name, ANSWERS))
        return;
    t_symbol **longer = realloc(sound->receivers, (size_t)(sound->receiver_count + 1) * sizeof(t_symbol *));
    if (longer) {
        sound->receivers = longer;
        longer[sound->receiver_count++] = name;
    }
}

t_symbol *us_sound_receiver(const Sound *sound, const char *name)
{
    for (int i = 0; i < sound->receiver_count; i++)
        if (is_named(sound->receivers[i], name))
            return sound->receivers[i];
    return NULL;
}

/* Splits "FOLDER/PATCH.pd ARGUMENTS" or "NAME ARGUMENTS", and returns the arguments. */
static const char *read_name(Sound *sound, const char *box, char *folder, Sentence *name)
{
    const char *end = strstr(box, SUFFIX);
    while (end && end[strlen(SUFFIX)] && end[strlen(SUFFIX)] != ' ')
        end = strstr(end + 1, SUFFIX);
    sound->is_own = end != NULL;
    if (!end) {
        end = box + strcspn(box, " \t\r\n");
        us_say(name, "%s%.*s", strncmp(box, "unsampled/", 10) == 0 ? "" : "unsampled/", (int)(end - box),
               box);
        return end;
    }
    char path[MAXPDSTRING];
    (void)snprintf(path, sizeof path, "%.*s", (int)(end - box), box);
    sys_unbashfilename(path, path);
    const char *slash = strrchr(path, '/');
    if (slash)
        (void)snprintf(folder, MAXPDSTRING, "%.*s/", (int)(slash - path), path);
    us_say(name, "./%s", slash ? slash + 1 : path);
    return end + strlen(SUFFIX);
}

static t_object *add_box(t_canvas *canvas, const char *name, const char *arguments)
{
    t_binbuf *words = binbuf_new(), *box = binbuf_new();
    binbuf_text(words, arguments, strlen(arguments));
    binbuf_addv(box, "iis", 0, 0, gensym(name));
    binbuf_add(box, binbuf_getnatom(words), binbuf_getvec(words));
    pd_typedmess(&canvas->gl_pd, gensym("obj"), binbuf_getnatom(box), binbuf_getvec(box));
    binbuf_free(words);
    binbuf_free(box);

    t_gobj *last = canvas->gl_list;
    while (last->g_next)
        last = last->g_next;
    return (t_object *)last;
}

static bool is_broken(t_object *box)
{
    return strcmp(class_getname(pd_class(&box->ob_pd)), "text") == 0;
}

static void refuse_name(const Sound *sound, const char *box, int length, Sentence *fault)
{
    if (sound->is_own) {
        us_say(fault, "cannot open the patch '%.*s'", length, box);
        return;
    }
    us_say(fault, "there is no sound '%.*s'; there are", length, box);
    for (const char *const *name = us_sound_names; *name; name++)
        us_say(fault, " %s", *name);
}

static bool load(Sound *sound, const char *text, Sentence *fault)
{
    char folder[MAXPDSTRING] = ".";
    Sentence name = {""}, ignored;
    const char *arguments = read_name(sound, text, folder, &name);
    if (strpbrk(arguments, ",;$")) {
        us_say(fault, "a box cannot hold , ; or $, as '%s' does", text);
        return false;
    }
    if (!sound->is_own && strstr(arguments, "-channels 4")) {
        us_say(fault, "the player is stereo, and would drop the rear of '%s'", text);
        return false;
    }
    sound->canvas = us_patch_new(folder);
    t_object *box = add_box(sound->canvas, name.text, arguments);
    if (is_broken(box)) {
        refuse_name(sound, text, (int)(arguments - text), fault);
        return false;
    }
    canvas_loadbang(sound->canvas);
    if (us_answers_take_complaint(&sound->answers, fault))
        return false;

    sound->inlet = pd_class(&box->ob_pd) == canvas_class ? (t_pd *)box->ob_inlet : &box->ob_pd;
    if (sound->inlet)
        learn(sound, &sound->vocabulary, (Message){0});
    us_answers_take_complaint(&sound->answers, &ignored); /* the user's patch need not know `describe` */
    if (sound->is_own)
        us_instance_receivers(note_receiver, sound);

    bool is_mono = sound->is_own ? !obj_issignaloutlet(box, 1) : sound->vocabulary.channels < 2;
    t_object *speakers = add_box(sound->canvas, "dac~", "");
    for (int side = 0; side < 2 && obj_issignaloutlet(box, 0); side++)
        obj_connect(box, is_mono ? 0 : side, speakers, side);
    canvas_resume_dsp(1);
    return !us_answers_take_complaint(&sound->answers, fault);
}

static void unload(Sound *sound)
{
    pd_setinstance(sound->pd);
    canvas_suspend_dsp();
    while (pd_getcanvaslist() && pd_getcanvaslist() != sound->pd_patches)
        pd_free(&pd_getcanvaslist()->gl_pd);
    pd_unbind(&sound->listener, gensym(ANSWERS));
    sounds[sound->pd->pd_instanceno] = NULL;
    us_instance_give_back(sound->pd);
    us_vocabulary_clear(&sound->vocabulary);
    free(sound->receivers);
}

bool us_sound_open(Sound *sound, const char *box, int rate, Sentence *fault)
{
    bool is_open = false;
    pthread_mutex_lock(&opening);
    sound->pd = start_once() ? us_instance_take() : NULL;
    if (sound->pd) {
        sounds[sound->pd->pd_instanceno] = sound;
        sound->pd_patches = pd_getcanvaslist();
        sound->listener = listener_class;
        pd_bind(&sound->listener, gensym(ANSWERS));
        libpd_init_audio(0, 2, rate);
        is_open = load(sound, box + strspn(box, " \t"), fault);
        sound->samples = STUFF->st_soundout;
        us_instance_stock_up();
        if (!is_open)
            unload(sound);
    } else {
        us_say(fault, "%d sounds are open already, or the memory is full", MOST_INSTANCES);
    }
    pthread_mutex_unlock(&opening);
    return is_open;
}

void us_sound_close(Sound *sound)
{
    pthread_mutex_lock(&opening);
    unload(sound);
    pthread_mutex_unlock(&opening);
}
