/* Anti-aliasing that spends its rays on edges: the host's side. */
#include "render/field_edges.h"

#include "render/painter.h"

enum {
    BORDER = 2,           /* as far as zsFindEdges() looks */
    COLUMNS = 64,         /* ZS_BATCH_COLUMNS */
    BLOCK = 8,            /* its rows come in these */
    LOOKS = 4,            /* for each entry */
    MOST_BATCH = 1 << 18, /* entries: enough to fill a GPU, in 16 MB */
};

/* The first look's share of a frame's time, for progress reports. */
static const double FIRST_LOOK_SHARE = 0.5;

struct edges {
    zs_device *device;
    scratch *first_look, *lens_look, *list, *light;
};

edges *edges_new(arena *a, zs_device *device) {
    edges *e = NEW(a, edges);
    *e =
        (edges){device, scratch_new(a, device), scratch_new(a, device), scratch_new(a, device), scratch_new(a, device)};
    return e;
}

/* A whole frame has no border, so its packets line up with its tiles. */
zs_rect edges_range(const zs_frame *frame) {
    zs_rect range = painter_range(frame);
    int left = MAX(range.x - BORDER, 0), right = MIN(range.x + range.width + BORDER, frame->width);
    int bottom = MAX(range.y - BORDER, 0), top = MIN(range.y + range.height + BORDER, frame->height);
    return (zs_rect){left, bottom, right - left, top - bottom};
}

static bool run_part(queue *q, const zs_frame *frame, double start, double share, zs_error *error) {
    progress_part part = {frame, start, share};
    return queue_run(q, (device_progress){progress_report_part, &part}, error);
}

static zs_rect batch_range(uint32_t lanes) {
    return (zs_rect){0, 0, COLUMNS, (int)((lanes - 1) / (COLUMNS * BLOCK) + 1) * BLOCK};
}

bool edges_draw(edges *e, program *p, edge_kernels kernels, const zs_frame *frame, queue *q, zs_error *error) {
    zs_rect looked = edges_range(frame);
    size_t pixels = (size_t)looked.width * (size_t)looked.height, batch = MIN(2 * pixels, MOST_BATCH);
    device_buffer *list = program_bind_scratch(p, "zsEdges", e->list, 1 + 2 * pixels, error);
    uint32_t count = 0;
    if (!list || !e->device->ops->write(e->device, list, 0, 1, &count, error) ||
        !program_bind_scratch(p, "zsFirstLook", e->first_look, pixels, error) ||
        !program_bind_scratch(p, "zsLensLook", e->lens_look, 2 * pixels, error) ||
        !program_bind_scratch(p, "zsEdgeLight", e->light, (batch + 1) * 4 * LOOKS, error))
        return false;

    program_set(p, "zsLooked", (const int32_t[]){looked.x, looked.y, looked.width, looked.height}, 4);
    program_set(p, "zsBatch", (const int32_t[2]){0}, 2);
    if (!queue_add(q, p, kernels.look, looked, error) || !queue_add(q, p, kernels.find, painter_range(frame), error) ||
        !run_part(q, frame, 0, FIRST_LOOK_SHARE, error) || !e->device->ops->read(e->device, list, 0, 1, &count, error))
        return false;

    for (uint32_t first = 0; first < count; first += MOST_BATCH) {
        uint32_t entries = MIN(count - first, MOST_BATCH);
        program_set(p, "zsBatch", (const uint32_t[]){first, entries}, 2);
        if (!queue_add(q, p, kernels.look, batch_range(LOOKS * (entries + 1)), error) ||
            !queue_add(q, p, kernels.finish, batch_range(entries), error))
            return false;
    }
    return run_part(q, frame, FIRST_LOOK_SHARE, 1 - FIRST_LOOK_SHARE, error);
}
