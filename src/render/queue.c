/* Launches waiting to run, and the buffers that they work on. */
#include "render/program_state.h"

struct scratch {
    zs_device *device;
    device_buffer *buffer;
    size_t words;
};

static void release_scratch(void *object) {
    scratch *s = object;
    if (s->buffer) s->device->ops->destroy_buffer(s->device, s->buffer);
    s->buffer = NULL;
}

scratch *scratch_new(arena *a, zs_device *device) {
    scratch *s = NEW(a, scratch);
    s->device = device;
    arena_defer(a, release_scratch, s);
    return s;
}

device_buffer *scratch_reserve(scratch *s, size_t words, zs_error *error) {
    if (s->buffer && s->words == words) return s->buffer;
    release_scratch(s);
    s->words = words;
    return s->buffer = s->device->ops->create_buffer(s->device, MAX(words, 1), error);
}

device_buffer *program_bind_scratch(program *p, const char *resource, scratch *s, size_t words, zs_error *error) {
    device_buffer *buffer = scratch_reserve(s, words, error);
    if (buffer) program_bind(p, resource, buffer);
    return buffer;
}

struct queue {
    zs_device *device;
    arena *memory; /* of the waiting launches; NULL when there are none */
    LIST(device_launch) launches;
};

void queue_clear(queue *q) {
    arena_destroy(q->memory);
    *q = (queue){.device = q->device};
}

static void release_queue(void *object) { queue_clear(object); }

queue *queue_new(arena *a, zs_device *device) {
    queue *q = NEW(a, queue);
    q->device = device;
    arena_defer(a, release_queue, q);
    return q;
}

typedef struct addition {
    queue *q;
    const program *p;
    uint32_t kernel;
    zs_rect range;
} addition;

/* A launch keeps the uniforms and resources as they are now. What is bound for other kernels may have been freed. */
static void add_launch(void *data) {
    const addition *add = data;
    const program *p = add->p;
    arena *a = add->q->memory;
    device_buffer **resources = NEW_ARRAY(a, device_buffer *, p->module->resources.count);
    for (size_t i = 0; i < p->module->resources.count; i++)
        resources[i] =
            p->bound.items[i] && emit_uses_resource(&p->usage[add->kernel], i) ? p->bound.items[i] : p->nothing;
    const ir_word *uniforms = arena_copy(a, p->uniforms, p->module->uniform_words, sizeof(ir_word));
    zs_rect r = add->range;
    PUSH(a, add->q->launches, (device_launch){p->code, add->kernel, r.x, r.y, r.width, r.height, uniforms, resources});
}

bool queue_add(queue *q, program *p, uint32_t kernel, zs_rect range, zs_error *error) {
    if (range.width <= 0 || range.height <= 0) return true;
    if (!program_run_prologues(p, error)) return false;
    if (!q->memory) q->memory = arena_create(error);
    return q->memory && arena_try(q->memory, add_launch, &(addition){q, p, kernel, range}, error);
}

bool queue_run(queue *q, device_progress progress, zs_error *error) {
    bool ran =
        !q->launches.count || q->device->ops->run(q->device, q->launches.items, q->launches.count, progress, error);
    queue_clear(q);
    return ran;
}
