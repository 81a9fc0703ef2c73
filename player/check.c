/* Checks a message against a vocabulary, by the rules of docs/reference.md. */
#include "answers.h"
#include "vocabulary.h"

enum { WHEELS = 4, LONGEST_LIST = 12 };

/* What remains of a message, once the words that lead to a part or a ramp have been read. */
typedef struct {
    Message *message;
    const char *word;
    int words, extra; /* the numbers that follow the value: 1 in a ramp */
    Sentence *fault;
} Rest;

static bool is_word(Rest rest, const char *word)
{
    return rest.word[0] == word[0] && strcmp(rest.word, word) == 0;
}

static Rest after_word(Rest rest)
{
    rest.word = next_word(rest.word);
    rest.words--;
    return rest;
}

static bool is_among(const char *word, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(word, names[i]) == 0)
            return true;
    return false;
}

static void list(Sentence *sentence, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        us_say(sentence, " %s", names[i]);
}

/* "BOX: 'WORD' takes WANTED NAMES..., but got ...". */
static Meaning refuse(const Vocabulary *v, Rest rest, const char *wanted, const char *const *names, int count)
{
    us_say(rest.fault, "%s: '%s%s' takes %s", v->name, rest.extra ? "ramp " : "", rest.word, wanted);
    list(rest.fault, names, count);
    us_say(rest.fault, "%s, but got", rest.extra ? ", and then a time in ms" : "");
    for (rest = after_word(rest); rest.words > 0; rest = after_word(rest))
        us_say(rest.fault, " '%s'%s", rest.word, rest.words == 1 ? " and" : "");
    us_say(rest.fault, " %d number%s", rest.message->count, rest.message->count == 1 ? "" : "s");
    return IS_WRONG;
}

/* `count` numbers, alone or after a layer. */
static Meaning check_layered(const Vocabulary *v, Rest rest, int count)
{
    bool has_layer = rest.words == 2 && is_among(next_word(rest.word), v->layers, v->layer_count);
    if ((rest.words == 1 || has_layer) && rest.message->count == count + rest.extra)
        return IS_VALUE;
    Sentence wanted = {""};
    us_say(&wanted, "%s%s", count ? "one number" : "no number",
           v->layer_count ? ", alone or after one of" : "");
    return refuse(v, rest, wanted.text, v->layers, v->layer_count);
}

/* Where some names are numbers, as gears are, a number is a name. Otherwise it is an index. -1 if neither. */
static int choice_for(const unsampled_parameter *row, float number)
{
    bool has_numerals = false;
    for (int i = 0; i <= (int)row->max; i++) {
        has_numerals |= is_numeral(row->choices[i]);
        if (is_numeral(row->choices[i]) && choice_atom(row->choices[i]).a_w.w_float == number)
            return i;
    }
    return !has_numerals && number >= 0 && number <= row->max && number == (float)(int)number ? (int)number
                                                                                              : -1;
}

static Meaning check_choice(const Vocabulary *v, Rest rest, const unsampled_parameter *row)
{
    Message *message = rest.message, named = *message;
    int choices = (int)row->max + 1, given = rest.words - 1 + message->count;
    bool is_right = (given == 1 || given == row->count) && (rest.words == 1 || message->count == 0);
    for (Rest name = after_word(rest); name.words > 0; name = after_word(name))
        is_right &= is_among(name.word, row->choices, choices);
    for (int i = 0; is_right && i < message->count; i++) {
        int choice = choice_for(row, message->values[i]);
        is_right = choice >= 0;
        if (is_right && !is_numeral(row->choices[choice])) {
            is_right = add_word(&named, row->choices[choice], strlen(row->choices[choice]));
            named.count--;
        }
    }
    if (!is_right)
        return refuse(v, rest, row->count > 1 ? "one or four of" : "one of", row->choices, choices);
    *message = named;
    return IS_VALUE;
}

static Meaning check_row(const Vocabulary *v, Rest rest, const unsampled_parameter *row)
{
    static const char *const exactly[] = {"no number", "one number", "two numbers", "three numbers"};
    if (rest.extra && row->kind >= UNSAMPLED_LIST) {
        us_say(rest.fault, "%s: '%s' cannot be ramped", v->name, rest.word);
        return IS_WRONG;
    }
    if (row->kind == UNSAMPLED_CHOICE)
        return check_choice(v, rest, row);
    if (is_word(rest, "gain") || is_word(rest, "pitch") || is_word(rest, "length"))
        return check_layered(v, rest, 1);

    int count = rest.words == 1 ? rest.message->count - rest.extra : -1;
    if (row->kind == UNSAMPLED_WHEELS)
        return count == 1 || count == WHEELS ? IS_VALUE : refuse(v, rest, "one number or four", NULL, 0);
    if (row->kind == UNSAMPLED_LIST)
        return count >= 1 && count <= LONGEST_LIST ? IS_VALUE : refuse(v, rest, "1 to 12 numbers", NULL, 0);
    int wanted = row->kind == UNSAMPLED_EVENT ? row->count : row->kind == UNSAMPLED_POINT ? 3 : 1;
    if (count != wanted)
        return refuse(v, rest, wanted < 4 ? exactly[wanted] : "more numbers", NULL, 0);
    return row->kind == UNSAMPLED_EVENT ? IS_EVENT : IS_VALUE;
}

static Meaning check_question(const Vocabulary *v, Rest rest)
{
    bool is_asked =
        rest.words == 1 && !rest.message->count && add_word(rest.message, ANSWERS, strlen(ANSWERS));
    return is_asked ? IS_VALUE : refuse(v, rest, "nothing", NULL, 0);
}

static Meaning unknown(const Vocabulary *v, Rest rest)
{
    us_say(rest.fault, "%s: unknown message '%s'; it takes", v->name, rest.word);
    for (int i = 0; i < v->row_count; i++)
        us_say(rest.fault, " %s", v->rows[i].name);
    us_say(rest.fault, "%s ramp seed report%s", v->layer_count ? " solo" : "",
           v->part_count ? " meter, or a message after one of the parts" : "");
    for (int i = 0; i < v->part_count; i++)
        us_say(rest.fault, " %s", v->parts[i].name);
    return IS_UNKNOWN;
}

static Meaning check(const Vocabulary *v, Rest rest)
{
    if (!v || !v->name) {
        us_say(rest.fault, "nothing here describes the message '%s'", rest.word);
        return IS_UNKNOWN;
    }
    for (int i = 0; i < v->row_count; i++)
        if (is_word(rest, v->rows[i].name))
            return check_row(v, rest, &v->rows[i]);
    if (rest.extra)
        return unknown(v, rest);
    for (int i = 0; i < v->part_count; i++)
        if (is_word(rest, v->parts[i].name))
            return rest.words > 1 ? check(v->parts[i].vocabulary, after_word(rest))
                                  : refuse(v, rest, "a message for that part", NULL, 0);
    if (is_word(rest, "ramp")) {
        if (rest.words == 1)
            return refuse(v, rest, "a parameter, its value and a time in ms", NULL, 0);
        rest.extra = 1;
        return check(v, after_word(rest));
    }
    if (is_word(rest, "seed"))
        return rest.words == 1 && rest.message->count == 1 ? IS_EVENT
                                                           : refuse(v, rest, "one number", NULL, 0);
    if (is_word(rest, "solo") && v->layer_count)
        return check_layered(v, rest, 0);
    if (is_word(rest, "report") || (is_word(rest, "meter") && v->part_count))
        return check_question(v, rest);
    return unknown(v, rest);
}

Meaning us_vocabulary_check(const Vocabulary *vocabulary, Message *message, Sentence *fault)
{
    return check(vocabulary, (Rest){message, message->text, message->words, 0, fault});
}
