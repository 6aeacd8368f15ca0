/* Links units into a program, and compiles it. */
#include <assert.h>
#include <string.h>

#include "cache/module.h"
#include "ir/host_buffer.h"
#include "pass/pass.h"
#include "render/program_state.h"

typedef struct quotation {
    arena *arena;
    const ir_module *module;
    ir_loc loc;
    const char *message;
} quotation;

static void describe(void *data) {
    quotation *q = data;
    q->message = front_describe(q->arena, q->module->source, q->module, q->loc, "error", q->message);
}

static void quote(const ir_module *m, ir_loc loc, const char *message, zs_error *error) {
    quotation q = {arena_create(error), m, loc, message};
    if (q.arena && arena_try(q.arena, describe, &q, error)) error_set(error, error->code, "%s", q.message);
    arena_destroy(q.arena);
}

/* Passes add resources too. */
static void extend_bindings(program *p) {
    while (p->bound.count < p->module->resources.count) PUSH(p->arena, p->bound, NULL);
}

program *program_new(arena *a, const char *builtin_path, const front_unit *user) {
    program *p = NEW(a, program);
    p->arena = a;
    p->module = ir_module_new(a);
    p->module->source = p->user_unit = user;
    if (user) p->module->quote = quote;
    p->own = front_read(p->module, front_compile_builtin(a, builtin_path));
    if (user) p->user = front_read(p->module, user);
    extend_bindings(p);
    return p;
}

ir_module *program_module(const program *p) { return p->module; }
const front_symbols *program_own_symbols(const program *p) { return &p->own; }
const front_symbols *program_user_symbols(const program *p) { return &p->user; }

const front_function *program_find(const program *p, const char *name, const char *signature) {
    for (size_t i = 0; i < p->user.functions.count; i++) {
        const front_function *f = &p->user.functions.items[i];
        if (!f->from_library && strcmp(f->name, name) == 0 && (!signature || strcmp(f->signature, signature) == 0))
            return f;
    }
    return NULL;
}

static const front_function *find_own(const program *p, const char *name) {
    for (size_t i = 0; i < p->own.functions.count; i++)
        if (strcmp(p->own.functions.items[i].name, name) == 0) return &p->own.functions.items[i];
    arena_fail(p->arena, ZS_ERROR_SCENE, "internal error: the renderer has no function %s", name);
}

void program_link(program *p, const char *stub, ir_func *target) {
    ir_func *func = find_own(p, stub)->func;
    ir_rewriter r = {0};
    const ir_region *old = ir_restart(&r, p->module, func, NULL, 0);
    assert(old->param_count == target->body->param_count && old->yield_count <= target->body->yield_count);
    ir_value *results = ir_call(r.b, target, ir_list(p->arena, func->body->params, old->param_count));
    ir_finish(r.b, ir_list(p->arena, results, old->yield_count), old->yield_count);
}

bool program_link_hook(program *p, const char *stub, const char *name) {
    const char *wanted = find_own(p, stub)->signature;
    const front_function *hook = program_find(p, name, wanted), *other = program_find(p, name, NULL);
    if (hook) program_link(p, stub, hook->func);
    else if (other)
        front_fail_at(p->arena, p->user_unit, p->module, other->loc, "'%s' must have the form %s, not %s", name, wanted,
                      other->signature);
    return hook != NULL;
}

void program_fix(program *p, const char *uniform, const void *words, uint32_t count) {
    ir_uniform *u = ir_find_uniform(p->module, uniform);
    if (!u) return;
    assert(count <= u->length);
    u->fixed = memcpy(NEW_ARRAY(p->arena, ir_word, u->length), words, count * sizeof(ir_word));
}

void program_fix_int(program *p, const char *uniform, int32_t value) { program_fix(p, uniform, &value, 1); }

bool program_has(const program *p, const char *flag) { return ir_find_uniform(p->module, flag)->fixed->u; }

uint32_t program_add_kernel(program *p, const char *name) {
    ir_func *kernel = ir_func_new(p->module, name);
    ir_builder b;
    ir_value **index = ir_list(p->arena, ir_begin(&b, p->module, kernel, (ir_type[]){IR_I32, IR_I32}, 2), 2);
    if (p->own.initialiser) ir_call(&b, p->own.initialiser, index);
    if (p->user.initialiser) ir_call(&b, p->user.initialiser, index);
    ir_call(&b, find_own(p, name)->func, index);
    ir_finish(&b, index, 0);
    PUSH(p->arena, p->module->kernels, kernel);
    return (uint32_t)p->module->kernels.count - 1;
}

uint32_t program_add_rare_kernel(program *p, const char *name) {
    uint32_t number = program_add_kernel(p, name);
    p->module->kernels.items[number]->rare = true;
    return number;
}

static void allocate_inputs(program *p) {
    host_buffer *block = host_uniform_block(p->module);
    p->block = &block->base;
    p->uniforms = block->words;
}

typedef struct array_count {
    const ir_module *module;
    bool *seen; /* by variable */
    uint64_t words;
} array_count;

/* Each lane of each thread has arrays of its own. */
static void count_array(ir_inst *inst, void *data) {
    array_count *c = data;
    if (!ir_uses_var(inst) || c->seen[inst->var->id]) return;
    c->seen[inst->var->id] = true;
    c->words += inst->var->length;
    if (c->words > 1 << 18)
        ir_fail_at(c->module, inst->loc, "the arrays together hold more numbers than the limit of 262,144");
}

static void run_passes(void *data) {
    ir_module *m = data;
    pass_pipeline(m);
    pass_walk(m, count_array, &(array_count){m, NEW_ARRAY(m->arena, bool, m->vars.count), 0});
}

void program_optimise(program *p) {
    cache_run_step(p->module, &(module_step){.name = "passes", .run = run_passes, .data = p->module});
    extend_bindings(p);
    allocate_inputs(p);
}

uint32_t program_hurry_kernel(program *p, uint32_t kernel) {
    p->module->kernels.items[kernel]->hurried = true;
    return kernel;
}

void program_hurry(program *p) { p->module->goal = IR_QUICK; }

static void note_read(ir_inst *inst, void *data) {
    program *p = data;
    if (inst->op != IR_UNIFORM) return;
    if (ir_is_const(inst->args[0])) p->prologues.readers[inst->args[0]->def->bits.u] = p->prologues.stale;
    else memset(p->prologues.readers, p->prologues.stale, p->module->uniform_words);
}

static bool compile_prologues(program *p, zs_error *error) {
    ir_module *view = arena_copy(p->arena, p->module, 1, sizeof *view);
    view->kernels = view->prologues;
    p->prologues.readers = NEW_ARRAY(p->arena, uint8_t, view->uniform_words);
    for (size_t k = view->kernels.count; k-- > 0;) {
        ir_func_list funcs = ir_reachable(view, &view->kernels.items[k], 1);
        p->prologues.stale++;
        for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note_read, p);
    }
    zs_device *interpreter = p->prologues.interpreter = interpreter_open(error);
    p->prologues.code = interpreter ? interpreter->ops->compile(interpreter, view, error) : NULL;
    return p->prologues.code;
}

bool program_run_prologues(program *p, zs_error *error) {
    zs_device *interpreter = p->prologues.interpreter;
    for (; p->prologues.stale; p->prologues.stale--) {
        uint32_t i = (uint32_t)p->module->prologues.count - p->prologues.stale;
        device_launch launch = {p->prologues.code, i, 0, 0, 1, 1, p->uniforms, &p->block};
        if (!interpreter->ops->run(interpreter, &launch, 1, (device_progress){0}, error)) return false;
    }
    return true;
}

static void release(void *object) {
    program *p = object;
    if (p->code) p->device->ops->destroy_code(p->device, p->code);
    zs_device_close(p->prologues.interpreter);
    if (p->nothing) p->device->ops->destroy_buffer(p->device, p->nothing);
}

void program_compile(program *p, zs_device *device) {
    if (p->module->goal != IR_QUICK) p->module->goal = IR_TUNED;
    program_optimise(p);
    p->device = device;
    arena_defer(p->arena, release, p);
    p->usage = NEW_ARRAY(p->arena, emit_usage, p->module->kernels.count);
    for (size_t i = 0; i < p->module->kernels.count; i++)
        p->usage[i] = emit_survey(p->module, p->module->kernels.items[i]);
    zs_error error;
    p->code = device->ops->compile(device, p->module, &error);
    if (p->code) p->nothing = device->ops->create_buffer(device, 1, &error);
    if (!p->nothing || !compile_prologues(p, &error)) arena_fail_with(p->arena, &error);
}

bool program_uses_derivatives(const program *p) {
    ir_func_list funcs = pass_functions(p->module);
    for (size_t i = 0; i < funcs.count; i++)
        if (ir_find_op(funcs.items[i]->body, IR_DDX) || ir_find_op(funcs.items[i]->body, IR_DDY)) return true;
    return false;
}

void program_set(program *p, const char *uniform, const void *words, uint32_t count) {
    const ir_uniform *u = ir_find_uniform(p->module, uniform);
    if (!u || u->fixed) return;
    count = MIN(count, u->length);
    if (memcmp(p->uniforms + u->offset, words, count * sizeof(ir_word)) == 0) return;
    memcpy(p->uniforms + u->offset, words, count * sizeof(ir_word));
    for (uint32_t i = 0; p->prologues.readers && i < count; i++)
        p->prologues.stale = MAX(p->prologues.stale, p->prologues.readers[u->offset + i]);
}

void program_set_int(program *p, const char *uniform, int32_t value) { program_set(p, uniform, &value, 1); }
void program_set_float(program *p, const char *uniform, float value) { program_set(p, uniform, &value, 1); }

void program_bind(program *p, const char *resource, device_buffer *buffer) {
    const ir_resource *found = ir_find_resource(p->module, resource);
    if (found) p->bound.items[found->id] = buffer;
}

const ir_word *program_uniforms(const program *p) { return p->uniforms; }
device_buffer *program_bound(const program *p, uint32_t resource_id) { return p->bound.items[resource_id]; }
