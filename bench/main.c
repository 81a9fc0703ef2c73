/* Usage: bench LIBRARY_FOLDER BOOK_WIND.pd ROUNDS [NAME | PATCH.pd | TELEMETRY.txt]...
 *
 * Times every object and scene, or those named, and any other patches. Telemetry is played by offroad~.
 * It writes its scratch files into the working folder. */
#include "bench.h"
#include "core/recipe.h"
#include "pd/unsampled.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static Subject subjects[MOST_SUBJECTS] = {
    {"windscene~", "windscene~", .workout = ""},
    {"shore~", "shore~", .workout = "distance 5; speed 15;"},
    {"parasail~", "parasail~", .workout = "airspeed 12; throttle 1;"},
    {"offroad~", "offroad~", .workout = "throttle 0.7; speed 20; airspeed 20;", .rest = "running 0;"},
};
static int subject_count = 4;

void give_up(const char *what, const char *why)
{
    (void)fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

FILE *open_or_give_up(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        give_up(path, strerror(errno));
    return file;
}

static Subject *add_subject(const char *label, const char *box, size_t box_length)
{
    if (subject_count == MOST_SUBJECTS || 2 * box_length >= NAME_SIZE)
        give_up(label, "too many things to time, or too long a name");
    Subject *subject = &subjects[subject_count++];
    const char *slash = strrchr(label, '/');
    (void)snprintf(subject->label, NAME_SIZE, "%s", slash ? slash + 1 : label);
    for (size_t from = 0, to = 0; from < box_length; from++) {
        if (strchr(" ,;$\\", box[from]))
            subject->box[to++] = '\\';
        subject->box[to++] = box[from];
    }
    return subject;
}

void us_register(const Recipe *recipe)
{
    Subject *subject = add_subject(recipe->name, recipe->name, strlen(recipe->name));
    subject->workout = recipe->workout;
    subject->rest = recipe->rest;
    subject->audio_inlets = recipe->audio_inlets;
    subject->signal = recipe->params[0].inlet == SIGNAL_INLET ? recipe->params[0].name : NULL;
}

static char *read_text(const char *path)
{
    FILE *file = open_or_give_up(path, "r");
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', file) < 0)
        give_up(path, "it is empty or cannot be read");
    (void)fclose(file);
    return text;
}

static const Subject *subject_for(const char *word)
{
    const char *ending = strrchr(word, '.');
    if (ending && strcmp(ending, ".pd") == 0) {
        (void)fclose(open_or_give_up(word, "r"));
        return add_subject(word, word, (size_t)(ending - word));
    }
    if (ending) {
        Subject *drive = add_subject(word, "offroad~", strlen("offroad~"));
        drive->workout = read_text(word);
        drive->recorded = true;
        return drive;
    }
    for (int i = 0; i < subject_count; i++)
        if (strcmp(subjects[i].label, word) == 0)
            return &subjects[i];
    give_up(word, "it is no object, scene, patch or telemetry file");
}

int main(int argc, char **argv)
{
    int rounds = argc < 4 ? 0 : (int)strtol(argv[3], NULL, 10);
    if (argc > MOST_SUBJECTS / 2 || rounds < 1)
        give_up("usage", "bench LIBRARY_FOLDER BOOK_WIND.pd ROUNDS [NAME | PATCH.pd | TELEMETRY.txt]...");
    unsampled_setup();
    const Subject *chosen[MOST_SUBJECTS];
    int count = 0;
    bool named = false;
    for (int i = 4; i < argc; i++)
        named |= !strchr(argv[i], '.');
    for (; !named && count < subject_count; count++)
        chosen[count] = &subjects[count];
    for (int i = 4; i < argc; i++)
        chosen[count++] = subject_for(argv[i]);

    const Subject *book = subject_for(argv[2]);
    hosts_init(argv[1]);
    report(book, chosen, count, rounds);
    return 0;
}
