/* Forward-mode automatic differentiation. Beside each float that depends on a SEED go its derivatives by the seed's
 * three variables, each only where it is not known to be zero.
 *
 * Derivatives are taken only along a seed's stretch: from it to the instruction of its region that is, or holds, its
 * last GRADIENT. One copy of a function does all its innermost stretches, so a gradient inside a function that is
 * itself differentiated is ordinary code by then. Where a function has a corner or a pole, the derivative is that of
 * one side, or zero: never infinite. */
#include <math.h>

#include "pass/pass.h"
#include "pass/spread.h"

enum { AXES = 3 };

typedef struct array_tangents {
    const ir_inst *seed; /* that they are for */
    ir_var *vars[AXES];
} array_tangents;

typedef struct differentiator {
    const ir_module *module;
    const ir_func *func;
    spread active;             /* bit n: depends on axis n */
    const ir_region *surveyed; /* the body that the next two are of */
    const ir_inst *first;      /* GRADIENT */
    const ir_inst **ends;      /* by the id of a seed's first result: the end of its stretch, or NULL if it must wait */
    const ir_inst *seed;       /* of the stretch being copied */
    ir_value *(*tangents)[AXES]; /* by old id; NULL is zero */
    array_tangents *arrays;      /* by variable */
    const ir_inst *loop;         /* the innermost one being copied within the stretch */
} differentiator;

static ir_value *tangent(ir_rewriter *r, const ir_value *old, int axis) {
    const differentiator *d = r->data;
    ir_value *t = old->id >= d->seed->results->id ? d->tangents[old->id][axis] : NULL; /* not of an earlier stretch */
    return t ? t : ir_float(r->b, 0);
}

/* 1 / x, or 0 where that would overflow. */
static ir_value *inverse(ir_builder *b, ir_value *x) {
    ir_value *safe = IR(b, FLT, ir_float(b, 1e-30F), IR(b, ABS, x));
    return IR(b, SELECT, safe, IR(b, FDIV, ir_float(b, 1), x), ir_float(b, 0));
}

static ir_value *scaled(ir_builder *b, ir_value *x, double factor) {
    return IR(b, FMUL, x, ir_float(b, (float)factor));
}

/* The derivative of y = op(x...) by operand `i`, for the opcodes that are smooth. NULL is zero. */
static ir_value *partial(ir_builder *b, ir_op op, ir_value *const *x, ir_value *y, uint32_t i) {
    ir_value *one = ir_float(b, 1);
    switch (op) {
    case IR_FADD:
    case IR_FRACT: return one;
    case IR_FSUB: return ir_float(b, i ? -1 : 1);
    case IR_FNEG: return ir_float(b, -1);
    case IR_FMUL: return x[1 - i];
    case IR_FMA: return i == 2 ? one : x[1 - i];
    case IR_FDIV: return IR(b, FMUL, i ? IR(b, FNEG, y) : one, inverse(b, x[1]));
    case IR_ABS: return IR(b, SELECT, IR(b, FLT, x[0], ir_float(b, 0)), ir_float(b, -1), one);
    case IR_SQUARE: return IR(b, FADD, x[0], x[0]);
    case IR_MOD: return i ? IR(b, FNEG, IR(b, FLOOR, IR(b, FDIV, x[0], x[1]))) : one;
    case IR_MIX: return i == 2 ? IR(b, FSUB, x[1], x[0]) : i ? x[2] : IR(b, FSUB, one, x[2]);
    case IR_SMOOTHSTEP: {
        ir_value *per_width = inverse(b, IR(b, FSUB, x[1], x[0]));
        ir_value *t = IR(b, CLAMP, IR(b, FMUL, IR(b, FSUB, x[2], x[0]), per_width), ir_float(b, 0), one);
        ir_value *slope = IR(b, FMUL, IR(b, FMUL, t, IR(b, FSUB, one, t)), scaled(b, per_width, 6));
        return i == 2 ? slope : IR(b, FMUL, slope, i ? IR(b, FNEG, t) : IR(b, FSUB, t, one));
    }
    case IR_SQRT: return scaled(b, inverse(b, y), 0.5);
    case IR_RSQRT: return IR(b, FMUL, scaled(b, y, -0.5), inverse(b, x[0]));
    case IR_LENGTH2:
    case IR_LENGTH3:
    case IR_LENGTH4: return IR(b, FMUL, x[i], inverse(b, y));
    case IR_EXP2: return scaled(b, y, M_LN2);
    case IR_LOG2: return scaled(b, inverse(b, x[0]), M_LOG2E);
    case IR_POW:
        if (i == 0) return IR(b, FMUL, IR(b, FMUL, x[1], y), inverse(b, x[0]));
        return IR(b, FMUL, scaled(b, y, M_LN2), IR(b, LOG2, IR(b, MAX, IR(b, ABS, x[0]), ir_float(b, 1e-30F))));
    case IR_SIN: return IR(b, COS, x[0]);
    case IR_COS: return IR(b, FNEG, IR(b, SIN, x[0]));
    case IR_TAN: return IR(b, FMA, y, y, one);
    case IR_ASIN:
    case IR_ACOS:
        return scaled(b, inverse(b, IR(b, SQRT, IR(b, FMA, IR(b, FNEG, x[0]), x[0], one))), op == IR_ASIN ? 1 : -1);
    case IR_ATAN2:
        return IR(b, FMUL, i ? IR(b, FNEG, x[0]) : x[1], inverse(b, IR(b, FMA, x[0], x[0], IR(b, SQUARE, x[1]))));

        /* clang-format off */
    /* These choose an operand: see choose_tangent(). */
    case IR_MIN: case IR_MAX: case IR_CLAMP: case IR_SELECT:
    /* These are constant between their steps, or are not floats. */
    case IR_FLOOR: case IR_TRUNC: case IR_ROUND: case IR_FLT: case IR_FLE: case IR_FEQ: case IR_ILT: case IR_ULT:
    case IR_IEQ: case IR_NOT: case IR_AND: case IR_OR: case IR_XOR: case IR_IADD: case IR_ISUB: case IR_IMUL:
    case IR_SDIV: case IR_UDIV: case IR_SREM: case IR_UREM: case IR_IMIN: case IR_IMAX: case IR_IAND: case IR_IOR:
    case IR_IXOR: case IR_SHL: case IR_SHR: case IR_SAR: case IR_I2F: case IR_U2F: case IR_F2I: case IR_F2U:
    case IR_AS_INT: case IR_AS_FLOAT:
        /* clang-format on */
#define ARITHMETIC(...)
#define SPECIAL(name, ...) case IR_##name:
#include "ir/ops.def"
        break;
    }
    return NULL;
}

/* On a tie, max(x, 0) follows the 0 and min(x, 0) follows x. So a box, length(max(q, 0)) + min(max(...), 0), has
 * exactly one of its two terms sloping on its own surface. The comparisons with y also pass over a NaN operand. */
static ir_value *choose_tangent(ir_builder *b, ir_op op, ir_value *const *x, ir_value *y, ir_value *const *t) {
    if (op == IR_SELECT) return IR(b, SELECT, x[0], t[1], t[2]);
    if (op == IR_MIN) return IR(b, SELECT, IR(b, FEQ, y, x[0]), t[0], t[1]);
    if (op == IR_MAX) return IR(b, SELECT, IR(b, FEQ, y, x[1]), t[1], t[0]);
    return IR(b, SELECT, IR(b, FEQ, y, x[0]), t[0], IR(b, SELECT, IR(b, FEQ, y, x[2]), t[2], t[1]));
}

static uint8_t inherit(const ir_inst *inst, uint8_t marks) {
    ir_op op = inst->op;
    bool flat = op == IR_FLOOR || op == IR_TRUNC || op == IR_ROUND || op == IR_DDX || op == IR_DDY;
    return flat || op == IR_BOUNDS || op == IR_GRADIENT ? 0 : marks;
}

static bool is_active(const differentiator *d, const ir_value *v, int axis) {
    return d->active.values[v->id] >> axis & 1;
}

static void differentiate_arithmetic(ir_rewriter *r, const ir_inst *inst, int axis) {
    differentiator *d = r->data;
    ir_builder *b = r->b;
    ir_op op = inst->op;
    ir_value *x[IR_MAX_OPERANDS] = {0}, *t[IR_MAX_OPERANDS] = {0}, *y = ir_mapped(r, inst->results);
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        x[i] = ir_mapped(r, inst->args[i]);
        t[i] = tangent(r, inst->args[i], axis);
    }
    ir_value *sum = ir_float(b, 0);
    if (op == IR_MIN || op == IR_MAX || op == IR_CLAMP || op == IR_SELECT) {
        sum = choose_tangent(b, op, x, y, t);
    } else {
        for (uint32_t i = inst->arg_count; i-- > 0;) {
            ir_value *slope = is_active(d, inst->args[i], axis) ? partial(b, op, x, y, i) : NULL;
            if (slope) sum = IR(b, FMA, slope, t[i], sum);
        }
    }
    d->tangents[inst->results->id][axis] = sum;
}

static void differentiate_access(ir_rewriter *r, const ir_inst *inst, int axis) {
    differentiator *d = r->data;
    ir_var *var = d->arrays[inst->var->id].vars[axis];
    if (inst->op == IR_CLEAR) ir_clear(r->b, var);
    else if (inst->op == IR_SET) ir_set(r->b, var, ir_mapped(r, inst->args[0]), tangent(r, inst->args[1], axis));
    else d->tangents[inst->results->id][axis] = ir_get(r->b, var, ir_mapped(r, inst->args[0]));
}

/* --- Control flow: a list of values is followed by the tangents that its targets need. --- */

typedef struct widened {
    ir_value **values;
    uint32_t count;
} widened;

static widened widen(ir_rewriter *r, ir_value *const *sources, const ir_value *targets, uint32_t count) {
    widened w = {NEW_ARRAY(r->b->module->arena, ir_value *, (size_t)count * (1 + AXES)), count};
    for (uint32_t i = 0; i < count; i++) {
        w.values[i] = ir_mapped(r, sources[i]);
        for (int axis = 0; axis < AXES; axis++)
            if (is_active(r->data, &targets[i], axis)) w.values[w.count++] = tangent(r, sources[i], axis);
    }
    return w;
}

static void map_widened(ir_rewriter *r, const ir_value *targets, uint32_t count, ir_value *values) {
    differentiator *d = r->data;
    ir_map(r, targets, values, count);
    values += count;
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < AXES; axis++)
            if (is_active(d, &targets[i], axis)) d->tangents[targets[i].id][axis] = values++;
}

static widened copy_widened(ir_rewriter *r, const ir_region *region, const ir_value *targets) {
    ir_copy_region(r, region);
    return widen(r, region->yields, targets, region->yield_count);
}

static void differentiate_flow(ir_rewriter *r, const ir_inst *inst) {
    differentiator *d = r->data;
    if (inst->op == IR_EXIT_IF) {
        widened w = widen(r, inst->args + 1, d->loop->results, inst->arg_count - 1);
        ir_exit_if(r->b, ir_mapped(r, inst->args[0]), w.values, w.count);
    } else if (inst->op == IR_IF) {
        ir_if(r->b, ir_mapped(r, inst->args[0]));
        widened w = copy_widened(r, inst->regions[0], inst->results);
        ir_else(r->b, w.values, w.count);
        w = copy_widened(r, inst->regions[1], inst->results);
        map_widened(r, inst->results, inst->result_count, ir_end_if(r->b, w.values, w.count));
    } else {
        const ir_region *body = inst->regions[0];
        const ir_inst *outer = d->loop;
        d->loop = inst;
        widened w = widen(r, inst->args, body->params, body->param_count);
        map_widened(r, body->params, body->param_count, ir_loop(r->b, w.values, w.count));
        w = copy_widened(r, body, body->params);
        map_widened(r, inst->results, inst->result_count, ir_end_loop(r->b, w.values));
        d->loop = outer;
    }
}

static void differentiate_plain(ir_rewriter *r, const ir_inst *inst) {
    differentiator *d = r->data;
    bool asks = inst->op == IR_GRADIENT && inst->args[1]->def == d->seed;
    if (inst != d->seed && !asks) ir_copy_inst(r, inst);
    for (int axis = 0; axis < AXES; axis++) {
        if (inst == d->seed) {
            r->map[inst->results[axis].id] = ir_mapped(r, inst->args[axis]);
            d->tangents[inst->results[axis].id][axis] = ir_float(r->b, 1);
        } else if (asks) {
            r->map[inst->results[axis].id] = tangent(r, inst->args[0], axis);
        } else if (inst->op == IR_SEED) {
            for (int i = 0; i < AXES; i++) d->tangents[inst->results[i].id][axis] = tangent(r, inst->args[i], axis);
        } else if (ir_uses_var(inst)) {
            if (d->active.vars[inst->var->id] >> axis & 1) differentiate_access(r, inst, axis);
        } else if (ir_is_arithmetic(inst->op) && is_active(d, inst->results, axis)) {
            differentiate_arithmetic(r, inst, axis);
        }
    }
}

/* --- Stretches --- */

/* What an array holds when a stretch begins does not depend on its seed. */
static void add_array_tangents(ir_inst *inst, void *data) {
    ir_rewriter *r = data;
    differentiator *d = r->data;
    array_tangents *array = ir_uses_var(inst) ? &d->arrays[inst->var->id] : NULL;
    if (!array || array->seed == d->seed) return;
    array->seed = d->seed;
    for (int axis = 0; axis < AXES; axis++) {
        if (!(d->active.vars[inst->var->id] >> axis & 1)) continue;
        array->vars[axis] = ir_add_var(r->b->module, inst->var->name, IR_F32, inst->var->length, false);
        array->vars[axis]->cleared = true;
        ir_clear(r->b, array->vars[axis]);
    }
}

static const ir_inst *end_of(const differentiator *d, const ir_inst *seed) { return d->ends[seed->results->id]; }

static bool differentiate(ir_rewriter *r, const ir_inst *inst) {
    differentiator *d = r->data;
    if (!d->seed && inst->op == IR_SEED && end_of(d, inst)) {
        d->seed = inst;
        ir_walk_until(inst->next, end_of(d, inst)->next, add_array_tangents, r);
    }
    if (!d->seed || (inst->op == IR_EXIT_IF && !d->loop)) return false;
    if (inst->op == IR_IF || inst->op == IR_LOOP || inst->op == IR_EXIT_IF) differentiate_flow(r, inst);
    else differentiate_plain(r, inst);
    if (inst == end_of(d, d->seed)) d->seed = NULL;
    return true;
}

static _Noreturn void refuse_point(const ir_module *m) {
    arena_fail(m->arena, ZS_ERROR_SCENE, "zsGradient needs a point exactly as zsSeed gave it");
}

static void extend_stretch(ir_inst *inst, void *data) {
    const differentiator *d = data;
    if (inst->op == IR_SEED) d->ends[inst->results->id] = inst;
    if (inst->op != IR_GRADIENT) return;
    if (!ir_is_op(inst->args[1], IR_SEED)) refuse_point(d->module);
    const ir_value *seed = inst->args[1]->def->results;
    d->ends[seed->id] = inst;
    for (const ir_region *in = inst->results->region; in != seed->region; in = in->parent)
        d->ends[seed->id] = in->owner;
}

static void wait_for_inner(ir_inst *inst, void *data) {
    const differentiator *d = data;
    if (inst->op == IR_GRADIENT && inst->args[1]->def != d->seed) d->ends[d->seed->results->id] = NULL;
}

/* The first GRADIENT depends on no other, so its seed need never wait. */
static void mark_seed(ir_inst *inst, void *data) {
    differentiator *d = data;
    if (inst->op != IR_SEED) return;
    if (d->surveyed != d->func->body) {
        d->surveyed = d->func->body;
        d->first = ir_find_op(d->surveyed, IR_GRADIENT);
        d->ends = NEW_ARRAY(d->module->arena, const ir_inst *, d->func->value_count);
        ir_walk(d->surveyed, extend_stretch, d);
    }
    d->seed = inst;
    if (d->first && d->first->args[1]->def != inst) ir_walk_until(inst, end_of(d, inst)->next, wait_for_inner, d);
    d->seed = NULL;
    for (int axis = 0; axis < AXES && end_of(d, inst); axis++) d->active.values[inst->results[axis].id] = 1 << axis;
}

/* Callees come first, so a shared function's own gradients are derived once. */
bool pass_gradients(ir_module *m) {
    ir_func_list funcs = pass_functions(m);
    bool any = false;
    for (size_t i = 0; i < funcs.count; i++) {
        ir_func *func = funcs.items[i];
        for (; ir_find_op(func->body, IR_SEED); any = true) {
            differentiator d = {.module = m, .func = func, .active.rule = inherit};
            spread_through_calls(&d.active, m, func, mark_seed, &d);
            d.tangents = arena_alloc(m->arena, func->value_count, sizeof *d.tangents);
            d.arrays = NEW_ARRAY(m->arena, array_tangents, m->vars.count);
            ir_rewrite(m, func, differentiate, &d);
        }
        if (ir_find_op(func->body, IR_GRADIENT)) refuse_point(m);
    }
    return any;
}
