/* The CPU as a device: compiles modules, and shares each launch out among threads in runs of packets. */
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "base/clock.h"
#include "cache/module.h"
#include "cpu/compile.h"
#include "cpu/cpu.h"
#include "ir/host_buffer.h"

/* Enough runs that threads finish together, and long enough that they seldom share a cache line. */
enum { RUNS_PER_THREAD = 256, LONGEST_RUN = 32, MOST_THREADS = 1024 };

static const double report_seconds = 0.02;

typedef struct cpu_device {
    zs_device base;
    cpu_target target;
    int vectors;
    pool *threads;
} cpu_device;

typedef struct lane_layout {
    int32_t x[CPU_MOST_LANES], y[CPU_MOST_LANES];
} lane_layout;

struct device_code {
    cpu_plan plan;
    cpu_jit *jit;
    cpu_kernel **kernels;
    const void **tables;
    cpu_span *resources;
    lane_layout block, row;
    char *vars;
    size_t var_bytes; /* for each thread */
    uint64_t *began;
    size_t began_count; /* for each thread */
};

typedef struct compilation {
    cpu_device *device;
    ir_module *module;
    device_code *code;
    const cpu_object *objects;
} compilation;

/* In the cache, each object follows its size. */
static const cpu_object *find_objects(const cpu_device *device, const cpu_plan *plan) {
    if (!cache_is_on()) return cpu_compile_objects(plan, device->threads);
    arena *a = plan->module->arena;
    const cpu_target *t = plan->target;
    const char *step = arena_printf(a, "objects %s %s %d %d", t->processor, t->features, t->width, device->vectors);
    cache_key key = cache_key_of_module(plan->module, step);
    size_t size;
    const char *bytes = cache_get(a, key, &size);
    cpu_object *objects =
        bytes ? NEW_ARRAY(a, cpu_object, plan->units.count) : cpu_compile_objects(plan, device->threads);
    text entry = {.arena = a};
    for (cpu_object *o = objects; o < objects + plan->units.count; o++) {
        if (bytes) {
            memcpy(&o->size, bytes, sizeof o->size);
            o->bytes = bytes + sizeof o->size;
            bytes = o->bytes + o->size;
        } else {
            text_append(&entry, (const char *)&o->size, sizeof o->size);
            text_append(&entry, o->bytes, o->size);
        }
    }
    if (!bytes) cache_put(key, entry.chars, entry.length);
    return objects;
}

static void compile_code(void *data) {
    compilation *c = data;
    ir_module *m = c->module;
    device_code *code = c->code = NEW(m->arena, device_code);
    code->plan = cpu_make_plan(m, &c->device->target, c->device->vectors);
    c->objects = find_objects(c->device, &code->plan);
    code->kernels = NEW_ARRAY(m->arena, cpu_kernel *, m->kernels.count);
    code->resources = NEW_ARRAY(m->arena, cpu_span, m->resources.count);
    code->tables = NEW_ARRAY(m->arena, const void *, m->tables.count);
    for (size_t i = 0; i < m->tables.count; i++) code->tables[i] = m->tables.items[i]->words;

    cpu_lay_out_block(code->block.x, code->block.y, CPU_MOST_LANES);
    for (int i = 0; i < CPU_MOST_LANES; i++) code->row.x[i] = i;
    int lanes = 0;
    for (size_t i = 0; i < m->kernels.count; i++)
        lanes = MAX(lanes, code->plan.styles[i].vectors * c->device->target.width);
    code->var_bytes = (code->plan.var_entries * (size_t)lanes * 4 + 63) / 64 * 64;
    code->vars = arena_alloc(m->arena, (size_t)pool_threads(c->device->threads) + 1, MAX(code->var_bytes, 64));
    code->vars += -(uintptr_t)code->vars % 64;
    code->began_count = code->plan.meters.count + 16; /* so that threads share no cache line */
    code->began = NEW_ARRAY(m->arena, uint64_t, (size_t)pool_threads(c->device->threads) * code->began_count);
}

static device_code *compile(zs_device *device, ir_module *module, zs_error *error) {
    compilation c = {.device = (cpu_device *)device, .module = module};
    if (!arena_try(module->arena, compile_code, &c, error)) return NULL;
    c.code->jit = cpu_load(&c.code->plan, c.objects, c.code->kernels, error);
    return c.code->jit ? c.code : NULL;
}

static void destroy_code(zs_device *device, device_code *code) {
    (void)device;
    cpu_unload(code->jit);
}

/* Denormal numbers are very slow on some processors, and GPUs flush them too. */
#ifdef __x86_64__
enum { FLUSH_DENORMALS = 0x8040 };
static unsigned get_float_mode(void) { return _mm_getcsr(); }
static void set_float_mode(unsigned mode) { _mm_setcsr(mode); }
#else
enum { FLUSH_DENORMALS = 1 << 24 };
static unsigned get_float_mode(void) { return __builtin_aarch64_get_fpcr(); }
static void set_float_mode(unsigned mode) { __builtin_aarch64_set_fpcr(mode); }
#endif

typedef struct dispatch {
    const device_launch *launch;
    cpu_context context;
    int32_t packet_width, packet_height;
    size_t columns, packets, run;
    device_progress progress;
    double done, share; /* of all the launches' invocations: before this one, and in it */
    double next_report;
    _Atomic(const ir_inst *) endless;
} dispatch;

typedef struct worker {
    cpu_context context;
    dispatch *dispatch;
    jmp_buf stopped;
} worker;

/* Meters are listed from the outside in. A loop of the scene's is blamed before any of the renderer's. */
static void stop(cpu_context *context) {
    worker *w = (worker *)context;
    const meter_list *meters = &w->dispatch->launch->code->plan.meters;
    const meter *endless = NULL;
    for (size_t i = 0; i < meters->count; i++) {
        const meter *m = &meters->items[i];
        bool worse = !endless || (m->is_ours != endless->is_ours ? !m->is_ours : context->began[i] < CPU_MOST_WORK / 2);
        if (context->began[i] && worse) endless = m;
        context->began[i] = 0;
    }
    w->dispatch->endless = endless ? endless->loop : NULL;
    longjmp(w->stopped, 1);
}

static bool run_until_stopped(worker *w, size_t first) {
    if (setjmp(w->stopped)) return false;
    const dispatch *d = w->dispatch;
    const device_launch *l = d->launch;
    size_t column = first % d->columns, row = first / d->columns;
    for (size_t left = MIN(d->run, d->packets - first); left > 0 && !d->endless; left--) {
        int32_t x = l->x + (int32_t)column * d->packet_width, y = l->y + (int32_t)row * d->packet_height;
        w->context.work = 1;
        l->code->kernels[l->kernel](&w->context, x, y, l->x + l->width, l->y + l->height);
        if (++column == d->columns) column = 0, row++;
    }
    return true;
}

static bool run_packets(void *data, size_t index, int thread) {
    dispatch *d = data;
    const device_launch *l = d->launch;
    if (thread == 0 && d->progress.report && clock_seconds() >= d->next_report) {
        double done = d->done + d->share * (double)(index * d->run) / (double)d->packets;
        if (!d->progress.report(d->progress.user, done)) return false;
        d->next_report = clock_seconds() + report_seconds;
    }
    worker w = {.context = d->context, .dispatch = d};
    w.context.vars = l->code->vars + (size_t)thread * l->code->var_bytes;
    w.context.began = l->code->began + (size_t)thread * l->code->began_count;
    unsigned mode = get_float_mode();
    set_float_mode(mode | FLUSH_DENORMALS);
    bool finished = run_until_stopped(&w, index * d->run);
    set_float_mode(mode);
    return finished;
}

static bool run_launch(cpu_device *device, dispatch *d) {
    const device_launch *l = d->launch;
    device_code *code = l->code;
    for (size_t i = 0; i < code->plan.module->resources.count; i++) {
        host_buffer *buffer = (host_buffer *)l->resources[i];
        code->resources[i] = (cpu_span){&buffer->words->u, (uint32_t)buffer->base.words - 1};
    }
    const lane_layout *layout = l->height == 1 ? &code->row : &code->block;
    d->context = (cpu_context){.uniforms = l->uniforms,
                               .resources = code->resources,
                               .tables = code->tables,
                               .lane_x = layout->x,
                               .lane_y = layout->y,
                               .stop = stop};
    cpu_set_helpers(&d->context);

    int last = code->plan.styles[l->kernel].vectors * device->target.width - 1;
    d->packet_width = layout->x[last] + 1;
    d->packet_height = layout->y[last] + 1;
    d->columns = ((size_t)l->width + (size_t)layout->x[last]) / (size_t)d->packet_width;
    d->packets = d->columns * (((size_t)l->height + (size_t)layout->y[last]) / (size_t)d->packet_height);
    d->run = MIN(d->packets / ((size_t)pool_threads(device->threads) * RUNS_PER_THREAD) + 1, LONGEST_RUN);
    return pool_run(device->threads, (d->packets + d->run - 1) / d->run, run_packets, d);
}

static bool run(zs_device *device, const device_launch *launches, size_t count, device_progress progress,
                zs_error *error) {
    double total = 0;
    for (size_t i = 0; i < count; i++) total += (double)launches[i].width * launches[i].height;
    dispatch d = {.progress = progress};
    for (d.launch = launches; d.launch < launches + count; d.launch++) {
        d.done += d.share;
        d.share = (double)d.launch->width * d.launch->height / MAX(total, 1);
        if (run_launch((cpu_device *)device, &d)) continue;
        const ir_inst *endless = d.endless;
        if (!endless) return error_set(error, ZS_ERROR_CANCELLED, "cancelled");
        return ir_error_at(d.launch->code->plan.module, endless->loc, ZS_ERROR_SCENE, DEVICE_ENDLESS_LOOP, error);
    }
    return true;
}

static void close_device(zs_device *device) {
    pool_destroy(((cpu_device *)device)->threads);
    free(device);
}

zs_device *cpu_open(const zs_device_params *params, int vectors, zs_error *error) {
    static const device_ops ops = {compile, destroy_code, HOST_BUFFER_OPS, run, close_device};
    if (params->threads < 0 || params->threads > MOST_THREADS) {
        error_set(error, ZS_ERROR_USAGE, "the CPU takes 1 to %d threads, not %d", MOST_THREADS, params->threads);
        return NULL;
    }
    cpu_device *device = calloc(1, sizeof *device);
    if (!device) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    device->base = (zs_device){.ops = &ops, .kind = ZS_DEVICE_CPU};
    device->vectors = vectors;
    if (cpu_host_target(&device->target, params->vector_bits, error))
        device->threads = pool_create(params->threads, error);
    if (!device->threads) {
        close_device(&device->base);
        return NULL;
    }
    int threads = pool_threads(device->threads);
    snprintf(device->base.name, sizeof device->base.name, "CPU (%s, %s, %d thread%s)", device->target.processor,
             cpu_isa_name(device->target.isa), threads, threads == 1 ? "" : "s");
    return &device->base;
}
