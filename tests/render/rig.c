/* Renders a rig's scene with settings given as text. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 24 };

static picture render(rig *r, zs_device_kind device, zs_frame frame, const char *format, va_list args)
    PRINTF_LIKE(4, 0);

static picture render(rig *r, zs_device_kind device, zs_frame frame, const char *format, va_list args) {
    char words[1024], *rest;
    vsnprintf(words, sizeof words, format, args);
    zs_setting settings[MOST_SETTINGS] = {0};
    frame.settings = settings;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        assert_true(frame.setting_count < MOST_SETTINGS);
        zs_setting *setting = &settings[frame.setting_count++];
        char *equals = word + strcspn(word, "="), *next = equals;
        while (*next) setting->values[setting->count++] = strtod(next + 1, &next);
        *equals = 0;
        setting->name = word;
    }

    studio *s = &r->studios[device == ZS_DEVICE_GPU];
    r->params.device = device;
    if (!s->renderer) *s = studio_open(&r->params);
    return studio_render(s, &frame);
}

picture rig_render(rig *r, zs_device_kind device, zs_frame frame, const char *format, ...) {
    va_list args;
    va_start(args, format);
    picture p = render(r, device, frame, format, args);
    va_end(args);
    return p;
}

rgb rig_pixel(rig *r, zs_device_kind device, const char *format, ...) {
    va_list args;
    va_start(args, format);
    picture p = render(r, device, (zs_frame){.width = 1, .height = 1}, format, args);
    va_end(args);
    rgb color = {p.pixels[0], p.pixels[1], p.pixels[2]};
    picture_free(&p);
    return color;
}

void rig_close(rig *r) {
    for (size_t i = 0; i < COUNT_OF(r->studios); i++) studio_close(&r->studios[i]);
}
