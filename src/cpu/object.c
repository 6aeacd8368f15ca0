/* Runs LLVM's code generator: one module for each function, on as many threads as there are. */
#include <llvm-c/Analysis.h>
#include <llvm-c/TargetMachine.h>
#include <malloc.h>
#include <stdlib.h>

#include "cpu/generate.h"

typedef struct unit {
    const cpu_plan *plan;
    const ir_func *func;
    cpu_style style;
    uint32_t size;
    generator g;
    LLVMTargetMachineRef machine;
    char *message;
    LLVMMemoryBufferRef object;
    zs_error error;
} unit;

static void generate(void *data) {
    unit *u = data;
    generator *g = &u->g;
    const cpu_target *target = u->plan->target;
    LLVMTargetRef family = NULL;
    bool failed = LLVMGetTargetFromTriple(target->triple, &family, &u->message);
    if (failed) arena_fail(g->arena, ZS_ERROR_DEVICE, "%s", u->message);
    LLVMCodeGenOptLevel level = g->hurried ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault;
    u->machine = LLVMCreateTargetMachine(family, target->triple, target->processor, target->features, level,
                                         LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(u->machine);
    LLVMSetTarget(g->module, target->triple);
    LLVMSetModuleDataLayout(g->module, layout);
    LLVMDisposeTargetData(layout);

    g->values = NEW_ARRAY(g->arena, packet, u->func->value_count);
    gen_function(g, u->func);
#ifndef NDEBUG
    LLVMVerifyModule(g->module, LLVMAbortProcessAction, NULL);
#endif
    failed = LLVMTargetMachineEmitToMemoryBuffer(u->machine, g->module, LLVMObjectFile, &u->message, &u->object);
    if (failed) arena_fail(g->arena, ZS_ERROR_DEVICE, "%s", u->message);
}

static bool compile_unit(void *data, size_t index, int thread) {
    (void)thread;
    unit *u = (unit *)data + index;
    arena *a = arena_create(&u->error);
    if (!a) return false;
    LLVMContextRef context = LLVMContextCreate();
    u->g = (generator){.arena = a,
                       .plan = u->plan,
                       .isa = u->plan->target->isa,
                       .width = u->plan->target->width,
                       .vectors = u->style.vectors,
                       .hurried = u->style.hurried,
                       .varies = u->plan->varies[u->func->id],
                       .context = context,
                       .module = LLVMModuleCreateWithNameInContext("zeroset", context),
                       .builder = LLVMCreateBuilderInContext(context),
                       .side_builder = LLVMCreateBuilderInContext(context),
                       .i1 = LLVMInt1TypeInContext(context),
                       .i32 = LLVMInt32TypeInContext(context),
                       .i64 = LLVMInt64TypeInContext(context),
                       .pointer = LLVMPointerTypeInContext(context, 0)};
    bool compiled = arena_try(a, generate, u, &u->error);
    LLVMDisposeMessage(u->message);
    LLVMDisposeBuilder(u->g.builder);
    LLVMDisposeBuilder(u->g.side_builder);
    LLVMDisposeModule(u->g.module);
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(u->machine);
    arena_destroy(a);
    return compiled;
}

static int larger_first(const void *left, const void *right) {
    const unit *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : (int)a->func->id - (int)b->func->id;
}

static void release_object(void *object) { LLVMDisposeMemoryBuffer(object); }

cpu_object *cpu_compile_objects(const cpu_plan *plan, pool *threads) {
    arena *a = plan->module->arena;
    size_t count = plan->units.count;
    unit *units = NEW_ARRAY(a, unit, count);
    cpu_object *objects = NEW_ARRAY(a, cpu_object, count);
    for (size_t i = 0; i < count; i++) {
        units[i].plan = plan;
        units[i].func = plan->units.items[i].func;
        units[i].style = plan->units.items[i].style;
        units[i].size = ir_size(units[i].func->body) * (uint32_t)units[i].style.vectors;
    }
    qsort(units, count, sizeof *units, larger_first);
    pool_run(threads, count, compile_unit, units);
    malloc_trim(0); /* LLVM has freed tens of megabytes, which a picture's large buffers could not reuse */

    for (size_t i = 0; i < count; i++) {
        if (!units[i].object) continue;
        arena_defer(a, release_object, units[i].object);
        objects[i] = (cpu_object){LLVMGetBufferStart(units[i].object), LLVMGetBufferSize(units[i].object)};
    }
    for (size_t i = 0; i < count; i++)
        if (units[i].error.code) arena_fail_with(a, &units[i].error);
    return objects;
}
