/* Kernels, shared functions and calls.
 *
 * A shared function takes the context, the active lanes if it needs them, and its parameters, each as a scalar or as
 * vectors. It returns the vectors of all its results. */
#include <stddef.h>
#include <string.h>

#include "cpu/generate.h"

static void add_attribute(const generator *g, const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(g->function, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(g->context, kind, 0));
}

static void begin(generator *g, LLVMValueRef function) {
    g->function = function;
    g->runtime = LLVMGetParam(function, 0);
    add_attribute(g, "nounwind");
    LLVMAddTargetDependentFunctionAttr(function, "min-legal-vector-width", g->isa == CPU_AVX512 ? "512" : "256");
    /* The models of some processors ask for a second scheduling, which takes time and undoes the interleaving. */
    LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", cpu_generic_target(g->isa).processor);
    LLVMPositionBuilderAtEnd(g->builder, LLVMAppendBasicBlockInContext(g->context, function, ""));
    g->uniforms = gen_field(g, offsetof(cpu_context, uniforms));
}

static void gen_kernel(generator *g, const ir_func *func, size_t number) {
    LLVMTypeRef params[] = {g->pointer, g->i32, g->i32, g->i32, g->i32};
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(g->context), params, COUNT_OF(params), false);
    begin(g, LLVMAddFunction(g->module, arena_printf(g->arena, "kernel%zu", number), type));
    EACH_VECTOR (k, g) {
        LLVMValueRef inside[2];
        for (unsigned axis = 0; axis < 2; axis++) {
            LLVMValueRef places = gen_field(g, axis ? offsetof(cpu_context, lane_y) : offsetof(cpu_context, lane_x));
            LLVMValueRef corner = gen_splat(g, g->builder, LLVMGetParam(g->function, 1 + axis));
            LLVMValueRef end = gen_splat(g, g->builder, LLVMGetParam(g->function, 3 + axis));
            LLVMValueRef index = LLVMBuildAdd(g->builder, corner, gen_load_vector(g, places, k), "");
            g->values[func->body->params[axis].id].vectors[k] = index;
            inside[axis] = LLVMBuildICmp(g->builder, LLVMIntSLT, index, end, "");
        }
        g->active.vectors[k] = gen_from_test(g, LLVMBuildAnd(g->builder, inside[0], inside[1], ""));
    }
    gen_zero_vars(g);
    gen_region(g, func->body);
    LLVMBuildRetVoid(g->builder);
}

static bool param_varies(const generator *g, const ir_func *func, uint32_t index) {
    return g->plan->varies[func->id][func->body->params[index].id];
}

static LLVMValueRef declare(const generator *g, const ir_func *func) {
    const char *name = arena_printf(g->arena, "shared%u_%d_%d", func->id, g->vectors, g->hurried);
    LLVMValueRef function = LLVMGetNamedFunction(g->module, name);
    if (function) return function;

    const ir_region *body = func->body;
    LIST(LLVMTypeRef) params = {0}, results = {0};
    PUSH(g->arena, params, g->pointer);
    if (g->plan->takes_mask[func->id])
        EACH_VECTOR (k, g) PUSH(g->arena, params, gen_type(g, IR_BOOL, k));
    for (uint32_t i = 0; i < body->param_count; i++) {
        if (!param_varies(g, func, i)) PUSH(g->arena, params, gen_type(g, body->params[i].type, SCALAR));
        else
            EACH_VECTOR (k, g) PUSH(g->arena, params, gen_type(g, body->params[i].type, k));
    }
    for (uint32_t i = 0; i < body->yield_count; i++)
        EACH_VECTOR (k, g) PUSH(g->arena, results, gen_type(g, body->yields[i]->type, k));
    LLVMTypeRef result = LLVMStructTypeInContext(g->context, results.items, (unsigned)results.count, false);
    function = LLVMAddFunction(g->module, name, LLVMFunctionType(result, params.items, (unsigned)params.count, false));
    LLVMSetFunctionCallConv(function, LLVMFastCallConv);
    return function;
}

static void gen_shared(generator *g, const ir_func *func) {
    const ir_region *body = func->body;
    begin(g, declare(g, func));
    unsigned next = 1;
    if (g->plan->takes_mask[func->id])
        EACH_VECTOR (k, g) g->active.vectors[k] = LLVMGetParam(g->function, next++);
    for (uint32_t i = 0; i < body->param_count; i++) {
        packet *param = &g->values[body->params[i].id];
        if (!param_varies(g, func, i)) param->scalar = LLVMGetParam(g->function, next++);
        else
            EACH_VECTOR (k, g) param->vectors[k] = LLVMGetParam(g->function, next++);
    }
    gen_region(g, body);

    LLVMValueRef results = LLVMGetPoison(LLVMGetReturnType(LLVMGlobalGetValueType(g->function)));
    next = 0;
    for (uint32_t i = 0; i < body->yield_count; i++) {
        EACH_VECTOR (k, g)
            results = LLVMBuildInsertValue(g->builder, results, gen_value(g, body->yields[i], k), next++, "");
    }
    LLVMBuildRet(g->builder, results);
}

void gen_function(generator *g, const ir_func *func) {
    const ir_func_list *kernels = &g->plan->module->kernels;
    for (size_t i = 0; i < kernels->count; i++) {
        if (kernels->items[i] != func) continue;
        gen_kernel(g, func, i);
        return;
    }
    gen_shared(g, func);
}

void gen_call_inst(generator *g, const ir_inst *inst) {
    LIST(LLVMValueRef) args = {0};
    PUSH(g->arena, args, g->runtime);
    if (g->plan->takes_mask[inst->callee->id])
        EACH_VECTOR (k, g) PUSH(g->arena, args, g->active.vectors[k]);
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        if (!param_varies(g, inst->callee, i)) PUSH(g->arena, args, gen_value(g, inst->args[i], SCALAR));
        else
            EACH_VECTOR (k, g) PUSH(g->arena, args, gen_value(g, inst->args[i], k));
    }
    LLVMValueRef callee = declare(g, inst->callee);
    LLVMValueRef call =
        LLVMBuildCall2(g->builder, LLVMGlobalGetValueType(callee), callee, args.items, (unsigned)args.count, "");
    LLVMSetInstructionCallConv(call, LLVMFastCallConv);
    unsigned next = 0;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        packet *result = &g->values[inst->results[i].id];
        EACH_VECTOR (k, g) result->vectors[k] = LLVMBuildExtractValue(g->builder, call, next++, "");
    }
}
