/* Shows a sound's parameters to the inspector, with their ranges, units and choices. */
#include "classes.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HINT_NONE, HINT_RANGE, HINT_ENUM, HINT_ENUM_SUGGESTION };
enum { USAGE_STORAGE = 2, USAGE_EDITOR = 4 };
enum { HINT_BYTES = 2048 };

typedef struct {
    Name name, class_name;
    String hint;
} Texts;

GDExtensionVariantType property_type(const unsampled_parameter *row)
{
    static const GDExtensionVariantType types[] = {
        [UNSAMPLED_NUMBER] = TYPE(FLOAT),   [UNSAMPLED_WHOLE_NUMBER] = TYPE(INT),
        [UNSAMPLED_WHEELS] = TYPE(VECTOR4), [UNSAMPLED_POINT] = TYPE(VECTOR3),
        [UNSAMPLED_CHOICE] = TYPE(STRING),  [UNSAMPLED_LIST] = TYPE(PACKED_FLOAT32_ARRAY)};
    return types[row->kind];
}

static void add_to_list(char *hint, const char *item)
{
    size_t used = strlen(hint);
    (void)snprintf(hint + used, HINT_BYTES - used, "%s%s", used ? "," : "", item);
}

/* With a point, even where printf() writes a decimal comma. */
static void add_number(char *hint, double number)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%.6e", number);
    text[strcspn(text, ",")] = strchr(text, ',') ? '.' : '\0';
    add_to_list(hint, text);
}

static uint32_t write_hint(char *hint, const unsampled_parameter *row)
{
    *hint = '\0';
    if (row->kind == UNSAMPLED_CHOICE) {
        for (int i = 0; i <= (int)row->max; i++)
            add_to_list(hint, row->choices[i]);
        return HINT_ENUM;
    }
    char suffix[64];
    (void)snprintf(suffix, sizeof suffix, "suffix:%s", row->unit);
    if (row->kind != UNSAMPLED_LIST) {
        add_number(hint, row->min);
        add_number(hint, row->max);
        add_to_list(hint, row->kind == UNSAMPLED_WHOLE_NUMBER ? "1"
                          : row->max - row->min > 2           ? "0.01"
                                                              : "0.0001");
        add_to_list(hint, suffix);
    }
    return row->kind == UNSAMPLED_LIST ? HINT_NONE : HINT_RANGE;
}

static GDExtensionPropertyInfo property(Texts *texts, const char *name, GDExtensionVariantType type,
                                        uint32_t hint, const char *hint_text, bool is_saved)
{
    *texts = (Texts){name_new(name), name_new(""), string_new(hint_text)};
    return (GDExtensionPropertyInfo){type, &texts->name, &texts->class_name,
                                     hint, &texts->hint, USAGE_EDITOR | (is_saved ? USAGE_STORAGE : 0)};
}

/* Godot loads properties in this order, so the sound and its preset come first. */
const GDExtensionPropertyInfo *properties_new(const Settings *settings, uint32_t *count)
{
    size_t most = (size_t)settings->count + 1;
    GDExtensionPropertyInfo *list = calloc(most, sizeof *list + sizeof(Texts));
    *count = 0;
    if (!list)
        return NULL;
    Texts *texts = (Texts *)(list + most);
    char hint[HINT_BYTES] = "";
    for (int i = 0; unsampled_sound_at(i); i++)
        add_to_list(hint, unsampled_sound_at(i));
    list[(*count)++] = property(texts++, "sound", TYPE(STRING), HINT_ENUM_SUGGESTION, hint, true);

    for (int is_late = 0; is_late < 2; is_late++) {
        for (const Setting *setting = settings->setting; setting < settings->setting + settings->count;
             setting++) {
            bool is_preset = strcmp(setting->row->name, "preset") == 0;
            if (is_preset == is_late)
                continue;
            uint32_t kind = write_hint(hint, setting->row);
            list[(*count)++] = property(texts++, setting->row->name, property_type(setting->row), kind, hint,
                                        is_preset ? *settings->preset : setting_is_changed(setting));
        }
    }
    return list;
}

void properties_free(void *stream, const GDExtensionPropertyInfo *list, uint32_t count)
{
    (void)stream;
    for (uint32_t i = 0; i < count; i++) {
        name_free(list[i].name);
        name_free(list[i].class_name);
        string_free(list[i].hint_string);
    }
    free((void *)list);
}
