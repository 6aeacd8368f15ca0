/* Replaces SERIES by arithmetic on polynomials. Beside each float that is a polynomial in the seed's first variable go
 * its coefficients, so f(p + h d) gives the Taylor series of f along a ray. Each coefficient keeps the factored form in
 * which f was written, and with it the accuracy that multiplying f out would lose near a multiple root. */
#include "pass/pass.h"
#include "pass/spread.h"

/* The last result of SERIES is the degree. */
enum { MOST_DEGREE = 15, NO_POLYNOMIAL = -1 };

typedef struct series {
    int degree;
    ir_value *terms[MOST_DEGREE + 1];
} series;

typedef struct expander {
    const ir_func *func;
    const ir_inst *seed;
    spread varies;
    series **known; /* by old id; NULL for a value that does not vary, or is no polynomial */
} expander;

static series series_of(ir_rewriter *r, const ir_value *old) {
    const expander *e = r->data;
    if (e->known[old->id]) return *e->known[old->id];
    return (series){e->varies.values[old->id] ? NO_POLYNOMIAL : 0, {ir_mapped(r, old)}};
}

static ir_value *term(ir_builder *b, const series *s, int power) {
    return power <= s->degree ? s->terms[power] : ir_float(b, 0);
}

/* op: FADD or FSUB. */
static series combine(ir_builder *b, ir_op op, series x, series y) {
    if (x.degree < 0 || y.degree < 0) return (series){.degree = NO_POLYNOMIAL};
    series sum = {.degree = MAX(x.degree, y.degree)};
    for (int i = 0; i <= sum.degree; i++)
        sum.terms[i] = ir_apply(b, op, (ir_value *[]){term(b, &x, i), term(b, &y, i)});
    return sum;
}

static series constant(ir_value *value) { return (series){0, {value}}; }

/* x y + z. */
static series multiply_add(ir_builder *b, series x, series y, series z) {
    if (x.degree < 0 || y.degree < 0 || z.degree < 0 || x.degree + y.degree > MOST_DEGREE)
        return (series){.degree = NO_POLYNOMIAL};
    series sum = {.degree = MAX(x.degree + y.degree, z.degree)};
    for (int i = 0; i <= sum.degree; i++) sum.terms[i] = term(b, &z, i);
    /* High terms first: along a ray they are the same at every step, so their sums leave the loop. */
    for (int i = x.degree; i >= 0; i--)
        for (int k = y.degree; k >= 0; k--) sum.terms[i + k] = IR(b, FMA, x.terms[i], y.terms[k], sum.terms[i + k]);
    return sum;
}

static series multiply(ir_builder *b, series x, series y) { return multiply_add(b, x, y, constant(ir_float(b, 0))); }

/* Each mixed product is taken once. */
static series square(ir_builder *b, series x) {
    if (x.degree < 0 || 2 * x.degree > MOST_DEGREE) return (series){.degree = NO_POLYNOMIAL};
    series sum = {.degree = 2 * x.degree};
    for (int i = 0; i <= sum.degree; i++) sum.terms[i] = i % 2 ? ir_float(b, 0) : IR(b, SQUARE, x.terms[i / 2]);
    for (int i = 1; i <= x.degree; i++) {
        ir_value *twice = IR(b, FADD, x.terms[i], x.terms[i]);
        for (int k = 0; k < i; k++) sum.terms[i + k] = IR(b, FMA, twice, x.terms[k], sum.terms[i + k]);
    }
    return sum;
}

static series expand_arithmetic(ir_builder *b, ir_op op, const series *x) {
    if (op == IR_FADD || op == IR_FSUB) return combine(b, op, x[0], x[1]);
    if (op == IR_FNEG) return combine(b, IR_FSUB, constant(ir_float(b, 0)), x[0]);
    if (op == IR_FMUL) return multiply(b, x[0], x[1]);
    if (op == IR_SQUARE) return square(b, x[0]);
    if (op == IR_FMA) return multiply_add(b, x[0], x[1], x[2]);
    if (op == IR_MIX) return multiply_add(b, combine(b, IR_FSUB, x[1], x[0]), x[2], x[0]);
    if (op == IR_FDIV && x[1].degree == 0)
        return multiply(b, x[0], constant(IR(b, FDIV, ir_float(b, 1), x[1].terms[0])));
    if (op == IR_SELECT && x[0].degree == 0 && x[1].degree >= 0 && x[2].degree >= 0) {
        series chosen = {.degree = MAX(x[1].degree, x[2].degree)};
        for (int i = 0; i <= chosen.degree; i++)
            chosen.terms[i] = IR(b, SELECT, x[0].terms[0], term(b, &x[1], i), term(b, &x[2], i));
        return chosen;
    }
    return (series){.degree = NO_POLYNOMIAL};
}

static void remember(ir_rewriter *r, const ir_value *old, series s) {
    s.terms[0] = ir_mapped(r, old);
    ((expander *)r->data)->known[old->id] = arena_copy(r->b->module->arena, &s, 1, sizeof s);
}

static bool expand(ir_rewriter *r, const ir_inst *inst) {
    const expander *e = r->data;
    if (inst == e->seed) {
        ir_map_list(r, inst->results, ir_mapped_all(r, inst->args, inst->arg_count), inst->result_count);
        remember(r, inst->results, (series){1, {NULL, ir_float(r->b, 1)}});
    } else if (inst->op == IR_SERIES && inst->args[1]->def == e->seed) {
        series s = series_of(r, inst->args[0]);
        for (int i = 0; i < MOST_DEGREE; i++) r->map[inst->results[i].id] = term(r->b, &s, i + 1);
        r->map[inst->results[MOST_DEGREE].id] = ir_float(r->b, (float)s.degree);
    } else if (ir_is_arithmetic(inst->op) && inst->results->type == IR_F32 && e->varies.values[inst->results->id]) {
        ir_copy_inst(r, inst);
        series operands[IR_MAX_OPERANDS] = {0};
        for (uint32_t i = 0; i < inst->arg_count; i++) operands[i] = series_of(r, inst->args[i]);
        series s = expand_arithmetic(r->b, inst->op, operands);
        if (s.degree != NO_POLYNOMIAL) remember(r, inst->results, s);
    } else {
        return false;
    }
    return true;
}

static const ir_inst *next_seed(const ir_func *func) {
    const ir_inst *found = ir_find_op(func->body, IR_SERIES);
    return found ? found->args[1]->def : NULL;
}

static void mark_seed(ir_inst *inst, void *data) {
    expander *e = data;
    if (inst->op != IR_SEED || inst != next_seed(e->func)) return;
    e->seed = inst;
    e->varies.values[inst->results->id] = 1;
}

/* Marks that left through a series would come round the caller's loop, and reach the point at which it is taken. */
static uint8_t stop_at_results(const ir_inst *inst, uint8_t marks) { return inst->op == IR_SERIES ? 0 : marks; }

bool pass_series(ir_module *m) {
    bool any = false;
    for (size_t k = 0; k < m->kernels.count; k++) {
        ir_func *kernel = m->kernels.items[k];
        for (; next_seed(kernel); any = true) {
            expander e = {.func = kernel, .varies = {.control = true, .rule = stop_at_results}};
            spread_through_calls(&e.varies, m, kernel, mark_seed, &e);
            e.known = NEW_ARRAY(m->arena, series *, kernel->value_count);
            ir_rewrite(m, kernel, expand, &e);
        }
    }
    return any;
}
