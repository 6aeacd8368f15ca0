#include "view.h"

#include <stdio.h>

static double slope(const view *v) { return tan(v->fov * M_PI / 360); }

vec view_ray(const view *v, int x, int y) {
    vec forward = unit(along(v->target, v->eye, -1)), right = unit(cross(forward, (vec){0, 1, 0}));
    double across = (2 * x + 1.0) / v->size - 1, up = 1 - (2 * y + 1.0) / v->size;
    return unit(along(along(forward, right, across * slope(v)), cross(right, forward), up * slope(v)));
}

double view_footprint(const view *v, double distance) { return 2 * slope(v) * distance / v->size; }

picture view_render(const view *v, const studio *s, const zs_setting *settings, size_t setting_count) {
    const float eye[] = {(float)v->eye.x, (float)v->eye.y, (float)v->eye.z};
    const float target[] = {(float)v->target.x, (float)v->target.y, (float)v->target.z};
    return studio_render(s, &(zs_frame){.width = v->size,
                                        .height = v->size,
                                        .time = v->time,
                                        .eye = eye,
                                        .target = target,
                                        .fov = (float)v->fov,
                                        .settings = settings,
                                        .setting_count = setting_count});
}

/* Where depth changes by more than a surface tilted 84 degrees would give. */
static bool is_on_silhouette(const view *v, const double *depths, int x, int y) {
    double here = depths[y * v->size + x];
    for (int i = 0; i < 9; i++) {
        double there = depths[(y + i / 3 - 1) * v->size + x + i % 3 - 1];
        if (isinf(here) != isinf(there) || fabs(here - there) > 10 * view_footprint(v, here)) return true;
    }
    return false;
}

void view_assert_depths(const view *v, const picture *p, const double *depths, double footprints, const char *name) {
    int judged = 0, hits = 0, wrong = 0;
    for (int y = 1; y < v->size - 1; y++) {
        for (int x = 1; x < v->size - 1; x++) {
            if (is_on_silhouette(v, depths, x, y)) continue;
            double wanted = depths[y * v->size + x], found = picture_at(p, x, y)[0];
            judged++;
            hits += !isinf(wanted);
            wrong += isinf(wanted) ? !isinf(found) : !(fabs(found - wanted) < footprints * view_footprint(v, wanted));
        }
    }
    if (hits < judged / 20 || wrong > 0.002 * hits)
        fail_msg("%s: %d of %d pixels are wrong, with %d hits", name, wrong, judged, hits);
}

studio view_open(const char *file, zs_device_kind device, zs_renderer_params params, const char *define) {
    char path[sizeof SOURCE_DIR + 64];
    assert_in_range(snprintf(path, sizeof path, SOURCE_DIR "/tests/exact/%s", file), 0, sizeof path - 1);
    params.samples = 1;
    params.format = ZS_FORMAT_LINEAR;
    zs_scene_params scene = {.defines = &define, .define_count = define != NULL};
    return studio_open(&(picture_params){.path = path, .scene = scene, .device = device, .renderer = params});
}
