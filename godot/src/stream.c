/* AudioStreamUnsampled: `sound` is the text of a box, and each of its parameters is a property. */
#include "classes.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PARENT "AudioStream"
#define HASH_OF_NOTIFY_PROPERTY_LIST_CHANGED 3218959716

enum { WHEELS = 4, MOST_SENT = 64 };

pthread_mutex_t streams_lock = PTHREAD_MUTEX_INITIALIZER;

/* To every playback, or to the model if there is none. False, after an error, if the message is wrong. */
static bool send_to_all(Stream *stream, const char *name, const float *values, int count)
{
    int result =
        stream->playbacks ? UNSAMPLED_OK : unsampled_send(stream->settings.model, name, values, count);
    for (Playback *playback = stream->playbacks; playback; playback = playback->next) {
        if (playback->player && unsampled_complaint(playback->player))
            report_error(unsampled_error());
        result = unsampled_send(playback->player, name, values, count);
        if (result == UNSAMPLED_FULL)
            playback->is_behind = true;
    }
    if (result == UNSAMPLED_WRONG)
        report_error(unsampled_error());
    return result != UNSAMPLED_WRONG;
}

static void let_go_of_playbacks(Stream *stream)
{
    for (Playback *playback = stream->playbacks; playback; playback = playback->next)
        playback->stream = NULL;
    stream->playbacks = NULL;
}

/* These four return whether the properties are now others. */
static bool set_sound(Stream *stream, const Variant *value)
{
    char sound[BOX_BYTES];
    variant_text(value, sound, sizeof sound);
    if (strcmp(sound, stream->settings.sound) == 0)
        return false;
    for (Playback *playback = stream->playbacks; playback; playback = playback->next)
        playback->is_playing = false;
    let_go_of_playbacks(stream);
    memcpy(stream->settings.sound, sound, sizeof sound);
    *stream->settings.preset = '\0';
    settings_reload(&stream->settings, false);
    return true;
}

/* What the user has changed is sent again, and so wins over the preset here as in a new playback. */
static bool set_preset(Stream *stream, const char *preset)
{
    Settings *settings = &stream->settings;
    if (strcmp(preset, settings->preset) == 0)
        return false;
    (void)snprintf(settings->preset, sizeof settings->preset, "%s", preset);
    settings_reload(settings, true);
    for (Playback *playback = stream->playbacks; playback; playback = playback->next)
        settings_send(settings, playback->player, false);
    return true;
}

/* A choice takes one name for all wheels. A whole number is a name too, as a gear's is. */
static bool set_choice(Stream *stream, Setting *setting, const Variant *value)
{
    const unsampled_parameter *row = setting->row;
    char message[BOX_BYTES];
    int used = snprintf(message, sizeof message, "%s ", row->name), choice = 0;
    variant_text(value, message + used, sizeof message - (size_t)used);
    while (choice <= (int)row->max && strcmp(message + used, row->choices[choice]) != 0)
        choice++;
    if (choice > (int)row->max) {
        used = snprintf(message, sizeof message, "'%s' takes one of", row->name);
        for (int i = 0; i <= (int)row->max && used < BOX_BYTES; i++)
            used += snprintf(message + used, sizeof message - (size_t)used, " %s", row->choices[i]);
        report_error(message);
        return false;
    }
    send_to_all(stream, message, NULL, 0);
    if (strcmp(row->name, "preset") == 0)
        return set_preset(stream, row->choices[choice]);
    for (int i = 0; i < setting->count; i++)
        setting->values[i] = (float)choice;
    setting->set_at = ++stream->settings.clock;
    return false;
}

static bool set_value(Stream *stream, Setting *setting, const Variant *value)
{
    const unsampled_parameter *row = setting->row;
    if (row->choices)
        return set_choice(stream, setting, value);
    float values[MOST_NUMBERS] = {0};
    int count = variant_numbers(value, values, MOST_NUMBERS);
    if (!send_to_all(stream, row->name, values, count < 0 ? 0 : count))
        return false;
    for (; row->kind == UNSAMPLED_WHEELS && count < WHEELS; count++)
        values[count] = values[0];
    memcpy(setting->values, values, sizeof values);
    setting->count = count;
    setting->set_at = ++stream->settings.clock;
    return false;
}

static GDExtensionBool set(void *instance, GDExtensionConstStringNamePtr name,
                           GDExtensionConstVariantPtr value)
{
    Stream *stream = instance;
    pthread_mutex_lock(&streams_lock);
    Setting *setting = settings_find(&stream->settings, name);
    bool is_sound = !setting && name_is(name, "sound");
    bool are_others = setting ? set_value(stream, setting, value) : is_sound && set_sound(stream, value);
    pthread_mutex_unlock(&streams_lock);
    if (are_others)
        call_method(stream->object, "Object", "notify_property_list_changed",
                    HASH_OF_NOTIFY_PROPERTY_LIST_CHANGED, NULL, NULL);
    return setting || is_sound;
}

static bool get_value(Stream *stream, const Name *name, Variant *result, bool as_opened)
{
    pthread_mutex_lock(&streams_lock);
    const Setting *setting = settings_find(&stream->settings, name);
    bool is_sound = !setting && !as_opened && name_is(name, "sound");
    if (setting || is_sound)
        godot.variant_destroy(result);
    if (setting) {
        const float *values = as_opened ? setting->row->values : setting->values;
        if (setting->row->choices)
            variant_of_text(result, setting->row->choices[(int)values[0]]);
        else
            variant_of_numbers(result, property_type(setting->row), values,
                               as_opened ? setting->row->count : setting->count);
    } else if (is_sound) {
        variant_of_text(result, stream->settings.sound);
    }
    pthread_mutex_unlock(&streams_lock);
    return setting || is_sound;
}

static GDExtensionBool get(void *instance, GDExtensionConstStringNamePtr name, GDExtensionVariantPtr result)
{
    return get_value(instance, name, result, false);
}

static GDExtensionBool get_revert(void *instance, GDExtensionConstStringNamePtr name,
                                  GDExtensionVariantPtr result)
{
    return get_value(instance, name, result, true);
}

static GDExtensionBool can_revert(void *instance, GDExtensionConstStringNamePtr name)
{
    pthread_mutex_lock(&streams_lock);
    bool exists = settings_find(&((Stream *)instance)->settings, name);
    pthread_mutex_unlock(&streams_lock);
    return exists;
}

static const GDExtensionPropertyInfo *list_properties(void *instance, uint32_t *count)
{
    pthread_mutex_lock(&streams_lock);
    const GDExtensionPropertyInfo *list = properties_new(&((Stream *)instance)->settings, count);
    pthread_mutex_unlock(&streams_lock);
    return list;
}

/* send(name, ...) takes numbers, vectors and arrays, and returns whether the message was right. */
static void call_send(void *unused, void *instance, const GDExtensionConstVariantPtr *arguments,
                      GDExtensionInt argument_count, GDExtensionVariantPtr result,
                      GDExtensionCallError *error)
{
    (void)unused, (void)error;
    char name[BOX_BYTES] = "";
    float values[MOST_SENT];
    int count = 0;
    if (argument_count > 0)
        variant_text(arguments[0], name, sizeof name);
    for (int i = 1; i < argument_count && count >= 0; i++) {
        int more = variant_numbers(arguments[i], values + count, MOST_SENT - count);
        count = more < 0 ? -1 : count + more;
    }
    if (count < 0)
        report_error("send() takes a message's words as one string, and then numbers, vectors or arrays");
    pthread_mutex_lock(&streams_lock);
    GDExtensionBool is_right = count >= 0 && send_to_all(instance, name, values, count);
    pthread_mutex_unlock(&streams_lock);
    godot.get_variant_from_type_constructor(TYPE(BOOL))(result, &is_right);
}

static void register_send(void)
{
    Name names[] = {name_new(STREAM_CLASS), name_new("send"), name_new("")};
    String no_hint = string_new("");
    GDExtensionPropertyInfo result = {TYPE(BOOL), &names[2], &names[2], 0, &no_hint, 0};
    godot.classdb_register_extension_class_method(
        godot.library, &names[0],
        &(GDExtensionClassMethodInfo){.name = &names[1],
                                      .call_func = call_send,
                                      .method_flags =
                                          GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
                                      .has_return_value = true,
                                      .return_value_info = &result});
    for (int i = 0; i < 3; i++)
        name_free(&names[i]);
    string_free(&no_hint);
}

static void instantiate_playback(void *instance, const GDExtensionConstTypePtr *arguments, void *result)
{
    (void)arguments;
    godot.ref_set_object(result, playback_new(instance));
}

static GDExtensionClassCallVirtual find_virtual(void *unused, GDExtensionConstStringNamePtr name,
                                                uint32_t hash)
{
    (void)unused, (void)hash;
    return name_is(name, "_instantiate_playback") ? instantiate_playback : NULL;
}

static GDExtensionObjectPtr create(void *unused, GDExtensionBool notify)
{
    (void)unused;
    Stream *stream = calloc(1, sizeof *stream);
    return stream ? stream->object = object_new(PARENT, STREAM_CLASS, stream, notify) : NULL;
}

static void destroy(void *unused, void *instance)
{
    (void)unused;
    pthread_mutex_lock(&streams_lock);
    let_go_of_playbacks(instance);
    pthread_mutex_unlock(&streams_lock);
    settings_clear(&((Stream *)instance)->settings);
    free(instance);
}

void stream_register(void)
{
    register_class(STREAM_CLASS, PARENT,
                   &(GDExtensionClassCreationInfo4){.is_exposed = true,
                                                    .set_func = set,
                                                    .get_func = get,
                                                    .get_property_list_func = list_properties,
                                                    .free_property_list_func = properties_free,
                                                    .property_can_revert_func = can_revert,
                                                    .property_get_revert_func = get_revert,
                                                    .create_instance_func = create,
                                                    .free_instance_func = destroy,
                                                    .get_virtual_func = find_virtual});
    register_send();
}
