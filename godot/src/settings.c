#include "settings.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODEL_RATE = 8000 };

unsampled_player *settings_open(const Settings *s, int rate)
{
    char box[2 * BOX_BYTES];
    (void)snprintf(box, sizeof box, "%s%s%s", s->sound, *s->preset ? " -preset " : "", s->preset);
    unsampled_player *player = *s->sound ? unsampled_open(box, rate) : NULL;
    if (!player && *s->sound)
        report_error(unsampled_error());
    return player;
}

void settings_clear(Settings *s)
{
    for (int i = 0; i < s->count; i++)
        name_free(&s->setting[i].name);
    free(s->setting);
    unsampled_close(s->model);
}

Setting *settings_find(const Settings *s, const Name *name)
{
    for (int i = 0; i < s->count; i++)
        if (s->setting[i].name.opaque == name->opaque)
            return &s->setting[i];
    return NULL;
}

void settings_reload(Settings *s, bool keep_values)
{
    Settings old = *s;
    s->model = settings_open(s, MODEL_RATE);
    int rows = 0;
    while (unsampled_parameter_at(s->model, rows))
        rows++;
    s->setting = calloc((size_t)rows + 1, sizeof *s->setting);
    s->count = 0;
    for (int i = 0; s->setting && i < rows; i++) {
        const unsampled_parameter *row = unsampled_parameter_at(s->model, i);
        if (row->kind == UNSAMPLED_EVENT)
            continue;
        Setting fresh = {.name = name_new(row->name), .row = row, .count = row->count};
        const Setting *before = keep_values ? settings_find(&old, &fresh.name) : NULL;
        bool is_kept = before && setting_is_changed(before);
        memcpy(fresh.values, is_kept ? before->values : row->values, sizeof fresh.values);
        if (is_kept)
            fresh.count = before->count, fresh.set_at = before->set_at;
        s->setting[s->count++] = fresh;
    }
    settings_clear(&old);
}

bool setting_is_changed(const Setting *setting)
{
    bool is_changed = setting->count != setting->row->count;
    for (int i = 0; i < setting->count; i++)
        is_changed |= setting->values[i] != setting->row->values[i];
    return is_changed;
}

static int send_one(const Setting *setting, unsampled_player *player)
{
    const unsampled_parameter *row = setting->row;
    if (!row->choices)
        return unsampled_send(player, row->name, setting->values, setting->count);
    char message[BOX_BYTES];
    (void)snprintf(message, sizeof message, "%s %s", row->name, row->choices[(int)setting->values[0]]);
    return unsampled_send(player, message, NULL, 0);
}

bool settings_send(const Settings *s, unsampled_player *player, bool all)
{
    for (uint64_t after = 0;;) {
        const Setting *next = NULL;
        for (const Setting *setting = s->setting; setting < s->setting + s->count; setting++)
            if (setting->set_at > after && (!next || setting->set_at < next->set_at))
                next = setting;
        if (!next)
            return true;
        if ((all || setting_is_changed(next)) && send_one(next, player) == UNSAMPLED_FULL)
            return false;
        after = next->set_at;
    }
}
