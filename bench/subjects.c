#include "subjects.h"
#include "files.h"
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <z_libpd.h>

#define TELEMETRY_PLAYER "offroad~"

/* Where they stand in the rows of the answer to `describe`. */
enum { BOX_AUDIO_INLETS = 3, PARAMETER_DEFAULT = 4 };

typedef struct {
    const char *name;
    double initial;
    bool continuous, has_inlet;
} Parameter;

static Subject subjects[MOST_SUBJECTS];
static int subject_count;

/* What the box that is being asked has said so far. */
static struct {
    Subject *subject;
    Parameter parameters[MOST_LEVELS];
    int count;
} answer;

static Subject *add_subject(const char *label, const char *box, size_t box_length)
{
    if (subject_count == MOST_SUBJECTS || 2 * box_length >= NAME_SIZE)
        give_up(label, "too many things to time, or too long a name");
    Subject *subject = &subjects[subject_count++];
    *subject = (Subject){0};
    const char *slash = strrchr(label, '/');
    (void)snprintf(subject->label, NAME_SIZE, "%s", slash ? slash + 1 : label);
    for (size_t from = 0, to = 0; from < box_length; from++) {
        if (strchr(" ,;$\\", box[from]))
            subject->box[to++] = '\\';
        subject->box[to++] = box[from];
    }
    return subject;
}

static bool is(const char *one, const char *other)
{
    return one && strcmp(one, other) == 0;
}

static void hear(const char *receiver, const char *row, int argc, t_atom *argv)
{
    (void)receiver;
    Subject *subject = answer.subject;
    const char *first = atom_getsymbolarg(0, argc, argv)->s_name;
    const char *second = atom_getsymbolarg(1, argc, argv)->s_name;
    if (is(row, "box")) {
        subject->audio_inlets = (int)atom_getfloatarg(BOX_AUDIO_INLETS, argc, argv);
    } else if (is(row, "workout")) {
        subject->workout = first;
    } else if (is(row, "rest")) {
        subject->rest = first;
    } else if (is(row, "parameter") && answer.count < MOST_LEVELS) {
        answer.parameters[answer.count++] =
            (Parameter){.name = first,
                        .initial = atom_getfloatarg(PARAMETER_DEFAULT, argc, argv),
                        .continuous = is(second, "number") || is(second, "wheels") || is(second, "point")};
    } else if (is(row, "inlet") && answer.count > 0) { /* it follows its parameter */
        answer.parameters[answer.count - 1].has_inlet = true;
        if (answer.count == 1 && subject->audio_inlets == 0 && is(second, "signal"))
            subject->signal = first;
    }
}

static void ask(Subject *subject)
{
    answer.subject = subject;
    answer.count = 0;
    FILE *file = open_or_give_up("ask.pd", "w");
    (void)fprintf(file, "#N canvas 0 0 400 300 12;\n#X obj 0 0 r subject;\n#X obj 0 0 %s;\n", subject->box);
    (void)fprintf(file, "#X connect 0 0 1 0;\n");
    (void)fclose(file);
    void *patch = libpd_openfile("ask.pd", ".");
    libpd_start_message(1);
    libpd_add_symbol("answer");
    libpd_finish_message("subject", "describe");
    libpd_closefile(patch);
}

static int times_given(const char *telemetry, const char *name)
{
    int times = 0;
    for (const char *line = telemetry; *line; line += strcspn(line, ";")) {
        line += strspn(line, "; ");
        times += strncmp(line, name, strlen(name)) == 0 && line[strlen(name)] == ' ';
    }
    return times;
}

/* Levels are the parameters that have an inlet, and any others that the workout gives so many times. */
static void choose_levels(Subject *subject, int times)
{
    for (const Parameter *p = answer.parameters; p < answer.parameters + answer.count; p++) {
        if (p->continuous && (p->has_inlet || times_given(subject->workout, p->name) >= times))
            subject->levels[subject->level_count++] = p->name;
        if (is(subject->signal, p->name))
            subject->signal_default = p->initial;
    }
}

/* What follows these words in a box of the patch, as telemetry. NULL if no box has them. */
static char *text_after(const char *patch, const char *words)
{
    const char *from = strstr(patch, words);
    if (!from)
        return NULL;
    char *text = strdup(from + strlen(words)), *at = text;
    for (; *at && *at != ';' && *at != ','; at++) { /* a bare comma comes before the box's width */
        if (at[0] == '\\' && at[1] == ',') {
            *at = ';';
            *++at = ' ';
        } else if (*at == '\n' || *at == '\r') {
            *at = ' ';
        }
    }
    *at = '\0';
    return text;
}

static void add_object(const char *name)
{
    Subject *subject = add_subject(name, name, strlen(name));
    ask(subject);
    if (subject->workout)
        choose_levels(subject, 2);
    else
        subject_count--; /* a tool, and no recipe */
}

/* A scene's comments say how to put it to work and to rest. */
static void add_scene(const char *name, const char *patch)
{
    Subject *subject = add_subject(name, name, strlen(name));
    ask(subject);
    const char *at_work = text_after(patch, "At work: ");
    subject->workout = at_work ? at_work : "";
    subject->rest = text_after(patch, "At rest: ");
    subject->signal = text_after(patch, "sceneinlet~ ");
    choose_levels(subject, 1);
}

static void add_file(const char *folder, const char *file, bool as_scene)
{
    const char *tilde = strrchr(file, '~');
    if (!tilde || !is(tilde, as_scene ? "~.pd" : "~.pd_linux"))
        return;
    char name[NAME_SIZE], path[2 * NAME_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)(tilde + 1 - file), file);
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    char *patch = as_scene ? read_text(path) : NULL;
    if (!patch)
        add_object(name);
    else if (strstr(patch, "scenemix~"))
        add_scene(name, patch);
    free(patch);
}

int find_subjects(const char *library_folder, const Subject **found)
{
    libpd_set_messagehook(hear);
    void *receiver = libpd_bind("answer");
    struct dirent **files = NULL;
    int file_count = scandir(library_folder, &files, NULL, alphasort);
    if (file_count < 0)
        give_up(library_folder, "the library is not there");
    for (int i = 0; i < file_count; i++)
        add_file(library_folder, files[i]->d_name, false);
    for (int i = 0; i < file_count; i++) {
        add_file(library_folder, files[i]->d_name, true);
        free(files[i]);
    }
    free((void *)files);
    libpd_unbind(receiver);
    for (int i = 0; i < subject_count; i++)
        found[i] = &subjects[i];
    return subject_count;
}

const Subject *subject_for(const char *word)
{
    const char *ending = strrchr(word, '.');
    if (is(ending, ".pd")) {
        (void)fclose(open_or_give_up(word, "r"));
        return add_subject(word, word, (size_t)(ending - word));
    }
    if (ending) {
        Subject *drive = add_subject(word, TELEMETRY_PLAYER, strlen(TELEMETRY_PLAYER));
        drive->workout = read_text(word);
        drive->recorded = true;
        return drive;
    }
    for (int i = 0; i < subject_count; i++)
        if (is(subjects[i].label, word))
            return &subjects[i];
    (void)fprintf(stderr, "The library has:");
    for (int i = 0; i < subject_count; i++)
        (void)fprintf(stderr, " %s", subjects[i].label);
    (void)fprintf(stderr, "\n");
    give_up(word, "it is no object, scene, patch or telemetry file");
}
