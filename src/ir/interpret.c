/* The reference back end: runs one invocation at a time, as plainly as it can. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "ir/host_buffer.h"

/* A few seconds' worth, for one invocation. */
static const uint64_t most_steps = 1 << 28;

typedef struct interpreter {
    zs_device base;
    interpreter_watcher *watcher;
    void *user;
} interpreter;

/* No function recurses, so each has one set of values. */
struct device_code {
    const interpreter *device;
    const ir_module *module;
    ir_word **values; /* by function, then by value; as many again follow, for values on their way to parameters */
    ir_word **vars;
    struct locals {
        LIST(const ir_var *) vars;
    } *locals; /* by function */
    LIST(const ir_var *) globals;
    uint64_t steps;
    const ir_inst *endless; /* the innermost loop that took half of the steps, if they ran out */
};

typedef struct frame {
    const device_launch *launch;
    const ir_func *func;
    ir_word *values;
} frame;

static ir_word value_of(const frame *f, const ir_value *v) { return ir_is_const(v) ? v->def->bits : f->values[v->id]; }

/* All at once: a loop's yields may be its own parameters. */
static void transfer(const frame *to, const ir_value *targets, const frame *from, ir_value *const *sources,
                     uint32_t count) {
    ir_word *waiting = to->values + to->func->value_count;
    for (uint32_t i = 0; i < count; i++) waiting[i] = value_of(from, sources[i]);
    for (uint32_t i = 0; i < count; i++) to->values[targets[i].id] = waiting[i];
}

static void clear_var(device_code *code, const ir_var *var) {
    code->steps += var->length / 4;
    memset(code->vars[var->id], 0, var->length * sizeof(ir_word));
}

static frame enter(const device_launch *launch, const ir_func *func) {
    device_code *code = launch->code;
    const struct locals *locals = &code->locals[func->id];
    for (size_t i = 0; i < locals->vars.count; i++) clear_var(code, locals->vars.items[i]);
    return (frame){launch, func, code->values[func->id]};
}

static ir_word access_resource(const frame *f, const ir_inst *inst, const ir_word *args) {
    host_buffer *b = (host_buffer *)f->launch->resources[inst->resource->id];
    if (inst->op == IR_LOAD) return b->words[MIN(args[0].u, b->base.words - 1)];
    if (args[0].u >= b->base.words) return (ir_word){0};
    ir_word before = b->words[args[0].u];
    b->words[args[0].u].u = args[1].u + (inst->op == IR_ATOMIC_ADD ? before.u : 0);
    return before;
}

static bool run_region(const frame *f, const ir_region *region);

static void run_loop(const frame *f, const ir_inst *inst) {
    const ir_region *body = inst->regions[0];
    transfer(f, body->params, f, inst->args, inst->arg_count);
    device_code *code = f->launch->code;
    uint64_t began = code->steps;
    while (++code->steps < most_steps && run_region(f, body))
        transfer(f, body->params, f, body->yields, body->yield_count);
    if (code->steps >= most_steps && !code->endless && began < most_steps / 2) code->endless = inst;
}

static void run_call(const frame *f, const ir_inst *inst) {
    const ir_region *body = inst->callee->body;
    frame inner = enter(f->launch, inst->callee);
    transfer(&inner, body->params, f, inst->args, inst->arg_count);
    run_region(&inner, body);
    transfer(f, inst->results, &inner, body->yields, body->yield_count);
}

/* Returns false if an exit was taken, or the steps have run out. */
static bool run_region(const frame *f, const ir_region *region) {
    device_code *code = f->launch->code;
    IR_EACH (inst, region) {
        if (++code->steps >= most_steps) return false;
        ir_word args[IR_MAX_OPERANDS] = {0}, result = {0};
        for (uint32_t i = 0; i < MIN(inst->arg_count, IR_MAX_OPERANDS); i++) args[i] = value_of(f, inst->args[i]);
        switch (inst->op) {
#define ARITHMETIC(name, ...) case IR_##name:
#define SPECIAL(...)
#include "ir/ops.def"
            result = ir_eval(inst->op, args);
            if (code->device->watcher) code->device->watcher(code->device->user, inst, args, result);
            break;
        case IR_UNIFORM: result = f->launch->uniforms[args[0].u]; break;
        case IR_TABLE: result = inst->table->words[args[0].u]; break;
        case IR_GET: result = code->vars[inst->var->id][args[0].u]; break;
        case IR_SET: code->vars[inst->var->id][args[0].u] = args[1]; break;
        case IR_CLEAR: clear_var(code, inst->var); break;
        case IR_LOAD:
        case IR_STORE:
        case IR_ATOMIC_ADD: result = access_resource(f, inst, args); break;
        case IR_DDX:
        case IR_DDY: break;
        case IR_GREATEST:
        case IR_SPAN: result = args[0]; break;
        case IR_SEED: transfer(f, inst->results, f, inst->args, 3); continue;
        case IR_CALL: run_call(f, inst); continue;
        case IR_LOOP: run_loop(f, inst); continue;
        case IR_IF: {
            const ir_region *arm = inst->regions[args[0].u ? 0 : 1];
            run_region(f, arm);
            transfer(f, inst->results, f, arm->yields, arm->yield_count);
            continue;
        }
        case IR_EXIT_IF:
            if (!args[0].u) continue;
            transfer(f, region->owner->results, f, inst->args + 1, inst->arg_count - 1);
            return false;
        case IR_CONST:
        case IR_GRADIENT:
        case IR_SERIES:
        case IR_BOUNDS: assert(!"not for a back end"); break;
        }
        if (inst->result_count) f->values[inst->results->id] = result;
    }
    return true;
}

static bool run(zs_device *device, const device_launch *launches, size_t count, device_progress progress,
                zs_error *error) {
    (void)device;
    for (const device_launch *l = launches; l < launches + count; l++) {
        if (progress.report && !progress.report(progress.user, (double)(l - launches) / (double)count))
            return error_set(error, ZS_ERROR_CANCELLED, "cancelled");
        const ir_func *kernel = l->code->module->kernels.items[l->kernel];
        for (int64_t i = 0; i < (int64_t)l->width * l->height; i++) {
            for (size_t g = 0; g < l->code->globals.count; g++) clear_var(l->code, l->code->globals.items[g]);
            frame f = enter(l, kernel);
            f.values[kernel->body->params[0].id].i = l->x + (int32_t)(i % l->width);
            f.values[kernel->body->params[1].id].i = l->y + (int32_t)(i / l->width);
            l->code->steps = 0;
            l->code->endless = NULL;
            run_region(&f, kernel->body);
            if (l->code->steps < most_steps) continue;
            ir_loc loc = l->code->endless ? l->code->endless->loc : (ir_loc){0};
            return ir_error_at(l->code->module, loc, ZS_ERROR_SCENE, DEVICE_ENDLESS_LOOP, error);
        }
    }
    return true;
}

typedef struct preparation {
    ir_module *module;
    device_code *code;
    const ir_func *func;
} preparation;

static void allocate_var(ir_inst *inst, void *data) {
    preparation *p = data;
    arena *a = p->module->arena;
    if (!ir_uses_var(inst) || p->code->vars[inst->var->id]) return;
    p->code->vars[inst->var->id] = NEW_ARRAY(a, ir_word, inst->var->length);
    if (inst->var->local) PUSH(a, p->code->locals[p->func->id].vars, inst->var);
    else PUSH(a, p->code->globals, inst->var);
}

static void prepare(void *data) {
    preparation *p = data;
    ir_module *m = p->module;
    device_code *code = p->code = NEW(m->arena, device_code);
    code->module = m;
    code->values = NEW_ARRAY(m->arena, ir_word *, m->func_count);
    code->locals = NEW_ARRAY(m->arena, struct locals, m->func_count);
    code->vars = NEW_ARRAY(m->arena, ir_word *, m->vars.count);
    ir_func_list funcs = ir_reachable(m, m->kernels.items, m->kernels.count);
    for (size_t i = 0; i < funcs.count; i++) {
        p->func = funcs.items[i];
        code->values[p->func->id] = NEW_ARRAY(m->arena, ir_word, 2 * (size_t)p->func->value_count);
        ir_walk(p->func->body, allocate_var, p);
    }
}

static device_code *compile(zs_device *device, ir_module *module, zs_error *error) {
    preparation p = {.module = module};
    if (!arena_try(module->arena, prepare, &p, error)) return NULL;
    p.code->device = (interpreter *)device;
    return p.code;
}

static void destroy_code(zs_device *device, device_code *code) { (void)device, (void)code; }
static void close_device(zs_device *device) { free(device); }

zs_device *interpreter_open(zs_error *error) {
    static const device_ops ops = {compile, destroy_code, HOST_BUFFER_OPS, run, close_device};
    interpreter *device = malloc(sizeof *device);
    if (device) *device = (interpreter){.base = {&ops, ZS_DEVICE_CPU, "interpreter"}};
    else error_set(error, ZS_ERROR_MEMORY, "out of memory");
    return (zs_device *)device;
}

void interpreter_watch(zs_device *device, interpreter_watcher *watcher, void *user) {
    ((interpreter *)device)->watcher = watcher;
    ((interpreter *)device)->user = user;
}

const ir_word *interpreter_run_once(ir_module *m, ir_func *kernel, size_t words) {
    ir_module view = *m;
    view.kernels = (ir_func_list){&kernel, 1, 1};
    host_buffer *out = host_buffer_in(m->arena, words);
    interpreter device = {0};
    zs_error error;
    device_launch launch = {.code = compile(&device.base, &view, &error),
                            .width = 1,
                            .height = 1,
                            .uniforms = host_uniform_block(m)->words,
                            .resources = (device_buffer *[]){&out->base}};
    return launch.code && run(&device.base, &launch, 1, (device_progress){0}, &error) ? out->words : NULL;
}
