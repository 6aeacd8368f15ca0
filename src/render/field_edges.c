/* Anti-aliasing that spends its rays on edges: the host's side. */
#include "render/field_edges.h"

#include "render/painter.h"

enum {
    BORDER = 2,     /* as far as zsFindEdges() looks */
    COLUMNS = 64,   /* ZS_BATCH_COLUMNS */
    BLOCK = 8,      /* its rows come in these */
    FAINT_BITS = 2, /* a faint edge gets 2 to this power looks */
    STRONG_BITS = 3,
    MOST_LOOKS = 1 << 21, /* in a batch: enough to fill a GPU, in 32 MB */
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

/* Queues the edges in `count` words of the list. */
static bool look_again(program *p, edge_kernels kernels, uint32_t first, uint32_t count, int bits, queue *q,
                       zs_error *error) {
    program_set_int(p, "zsLookBits", bits);
    for (uint32_t batch; count; first += batch, count -= batch) {
        batch = MIN(count, (uint32_t)MOST_LOOKS >> bits);
        program_set(p, "zsBatch", (const uint32_t[]){first, batch}, 2);
        if (!queue_add(q, p, kernels.look, batch_range(batch << bits), error) ||
            !queue_add(q, p, kernels.finish, batch_range(batch), error))
            return false;
    }
    return true;
}

bool edges_draw(edges *e, program *p, edge_kernels kernels, const zs_frame *frame, queue *q, zs_error *error) {
    zs_rect looked = edges_range(frame);
    uint32_t pixels = (uint32_t)looked.width * (uint32_t)looked.height, counts[2] = {0};
    device_buffer *list = program_bind_scratch(p, "zsEdges", e->list, 2 + (size_t)pixels, error);
    if (!list || !e->device->ops->write(e->device, list, 0, 2, counts, error) ||
        !program_bind_scratch(p, "zsFirstLook", e->first_look, pixels, error) ||
        !program_bind_scratch(p, "zsLensLook", e->lens_look, 2 * (size_t)pixels, error) ||
        !program_bind_scratch(p, "zsEdgeLight", e->light, 4 * MIN((size_t)pixels << STRONG_BITS, MOST_LOOKS), error))
        return false;

    program_set(p, "zsLooked", (const int32_t[]){looked.x, looked.y, looked.width, looked.height}, 4);
    program_set_int(p, "zsLookBits", 0);
    return queue_add(q, p, kernels.look, looked, error) && queue_add(q, p, kernels.find, painter_range(frame), error) &&
           run_part(q, frame, 0, FIRST_LOOK_SHARE, error) &&
           e->device->ops->read(e->device, list, 0, 2, counts, error) &&
           look_again(p, kernels, 2, counts[0], FAINT_BITS, q, error) &&
           look_again(p, kernels, 2 + pixels - counts[1], counts[1], STRONG_BITS, q, error) &&
           run_part(q, frame, FIRST_LOOK_SHARE, 1 - FIRST_LOOK_SHARE, error);
}
