/* Checks the rules of ir.h: visibility, types and the shape of control flow. */
#include <string.h>

#include "ir/ir.h"

typedef struct validator {
    const ir_value **visible; /* by id */
    uint32_t value_count;
} validator;

static bool are_visible(const validator *v, ir_value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const ir_value *value = values[i];
        if (!value || value->id >= v->value_count) return false;
        if (!ir_is_const(value) && v->visible[value->id] != value) return false;
    }
    return true;
}

static void show(validator *v, const ir_value *values, uint32_t count, bool visible) {
    for (uint32_t i = 0; i < count; i++) v->visible[values[i].id] = visible ? &values[i] : NULL;
}

static bool fit(ir_value *const *given, uint32_t given_count, const ir_value *wanted, uint32_t wanted_count) {
    if (given_count != wanted_count) return false;
    for (uint32_t i = 0; i < given_count; i++)
        if (given[i]->type != wanted[i].type) return false;
    return true;
}

static bool operands_fit(const ir_inst *inst) {
    const char *letters = ir_ops[inst->op].operands;
    size_t fixed = strcspn(letters, "*");
    if (letters[fixed] ? inst->arg_count < fixed : inst->arg_count != fixed) return false;
    for (size_t i = 0; i < fixed; i++) {
        ir_type type = inst->args[i]->type;
        if (letters[i] != 't' ? letters[i] != "fib"[type]
                              : type != (inst->op == IR_SET ? inst->var->type : inst->results->type))
            return false;
    }
    return true;
}

static const char *check_shape(const ir_inst *inst, const ir_region *region) {
    if (inst->op == IR_CONST) return "a constant stands in a region";
    if (!operands_fit(inst)) return "operands have the wrong number or type";
    if (inst->op == IR_EXIT_IF) {
        const ir_inst *loop = region->owner;
        if (!loop || loop->op != IR_LOOP) return "an exit is not directly in a loop";
        if (!fit(inst->args + 1, inst->arg_count - 1, loop->results, loop->result_count))
            return "an exit does not fit its loop's results";
    }
    if (inst->op == IR_CALL) {
        const ir_region *body = inst->callee->body;
        if (!fit(inst->args, inst->arg_count, body->params, body->param_count) ||
            !fit(body->yields, body->yield_count, inst->results, inst->result_count))
            return "a call does not fit its callee";
    }
    if (inst->op == IR_LOOP) {
        const ir_region *body = inst->regions[0];
        if (!fit(inst->args, inst->arg_count, body->params, body->param_count) ||
            !fit(body->yields, body->yield_count, body->params, body->param_count))
            return "a loop's carried values do not fit";
    }
    for (int i = 0; i < 2 && inst->op == IR_IF; i++)
        if (!fit(inst->regions[i]->yields, inst->regions[i]->yield_count, inst->results, inst->result_count))
            return "an arm does not fit its results";
    bool indexes_var = inst->op == IR_GET || inst->op == IR_SET;
    if (indexes_var && ir_is_const(inst->args[0]) && inst->args[0]->def->bits.u >= inst->var->length)
        return "an index is out of range";
    return NULL;
}

static const char *check_region(validator *v, const ir_region *region) {
    show(v, region->params, region->param_count, true);
    IR_EACH (inst, region) {
        if (!are_visible(v, inst->args, inst->arg_count)) return "an operand is not visible";
        const char *fault = NULL;
        for (uint32_t i = 0; i < ir_region_count(inst) && !fault; i++) fault = check_region(v, inst->regions[i]);
        if (!fault) fault = check_shape(inst, region);
        if (fault) return fault;
        show(v, inst->results, inst->result_count, true);
    }
    if (!are_visible(v, region->yields, region->yield_count)) return "a yield is not visible";
    show(v, region->params, region->param_count, false);
    IR_EACH (inst, region) show(v, inst->results, inst->result_count, false);
    return NULL;
}

const char *ir_validate(const ir_module *m, const ir_func *func) {
    validator v = {NEW_ARRAY(m->arena, const ir_value *, func->value_count), func->value_count};
    return check_region(&v, func->body);
}
