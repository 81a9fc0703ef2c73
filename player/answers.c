#include "answers.h"

void us_answers_note(Answers *answers, const char *name, float value)
{
    int count = answers->count, at = 0;
    while (at < count && answers->name[at] != name)
        at++;
    if (at == MOST_ANSWERS)
        return;
    answers->value[at] = value;
    if (at == count) {
        answers->name[at] = name;
        answers->count++;
    }
}

float us_answers_read(const Answers *answers, const char *name)
{
    for (int i = 0, count = answers->count; i < count; i++)
        if (strcmp(answers->name[i], name) == 0)
            return answers->value[i];
    return NAN;
}

void us_answers_complain(Answers *answers, const char *text)
{
    if (answers->state != NO_COMPLAINT)
        return;
    answers->complaint.text[0] = '\0';
    us_say(&answers->complaint, "%.*s", (int)strcspn(text, "\n"), text);
    answers->state = HAS_COMPLAINT;
}

bool us_answers_take_complaint(Answers *answers, Sentence *complaint)
{
    ComplaintState has = HAS_COMPLAINT;
    if (!atomic_compare_exchange_strong(&answers->state, &has, READING_COMPLAINT))
        return false;
    *complaint = answers->complaint;
    answers->state = NO_COMPLAINT;
    return true;
}
