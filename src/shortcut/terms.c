/* Finds costly terms that stay within narrow bounds wherever the point is: the noise in `d + 0.1 * fbm(p)`. */
#include <math.h>

#include "ir/device.h"
#include "pass/pass.h"
#include "shortcut/anatomy.h"

enum { LEAST_WORK = 60, MOST_SUMS = 400 };

typedef struct candidate {
    const ir_inst *sum;
    uint32_t rest;
} candidate;

typedef struct finder {
    const anatomy *an;
    tally tally;
    LIST(candidate) candidates;
} finder;

static void consider(finder *f, const ir_inst *sum, uint32_t rest) {
    if (!f->an->varies[sum->args[rest]->id] || !f->an->needed_by[sum->results->id]) return;
    f->tally.stamp++;
    field_add_work(sum->args[rest], &f->tally);
    f->tally.work = 0;
    field_add_work(sum->results, &f->tally);
    if (f->tally.work >= LEAST_WORK) PUSH(f->an->module->arena, f->candidates, (candidate){sum, rest});
}

ir_value *field_term(ir_rewriter *r, const ir_inst *sum, uint32_t rest) {
    if (sum->op == IR_FMA) return IR(r->b, FMUL, ir_mapped(r, sum->args[0]), ir_mapped(r, sum->args[1]));
    return ir_mapped(r, sum->args[!rest]);
}

/* Bounds each candidate's term and its rest over all of space: four words each. */
static ir_func *build_trial(const finder *f) {
    ir_module *m = f->an->module;
    ir_resource *answers = NEW(m->arena, ir_resource);
    ir_builder b;
    ir_value *params = ir_begin(&b, m, ir_func_new(m, "trial"), (ir_type[]){IR_I32, IR_I32}, 2);
    ir_rewriter r = field_copy(&b, f->an, NULL, NULL, NULL);
    for (size_t i = 0; i < f->candidates.count; i++) {
        candidate c = f->candidates.items[i];
        ir_value *ends[] = {field_bounds(&b, field_term(&r, c.sum, c.rest)),
                            field_bounds(&b, ir_mapped(&r, c.sum->args[c.rest]))};
        for (int n = 0; n < 4; n++)
            ir_store(&b, answers, ir_int(&b, (int32_t)(4 * i) + n), IR(&b, AS_INT, &ends[n / 2][n % 2]));
    }
    ir_finish(&b, &params, 0);
    return pass_optimise_alone(m, b.func, 0);
}

/* The trial, with the parameters as they start, only chooses the terms: their ranges are worked out for each frame. */
void field_find_terms(anatomy *an) {
    ir_module *m = an->module;
    an->lazy = NEW_ARRAY(m->arena, uint8_t, an->field->value_count);
    finder f = {.an = an, .tally = field_tally(an, an->field->body)};
    int sums = 0;
    IR_EACH (inst, an->field->body) {
        if (inst->op == IR_FMA && sums++ < MOST_SUMS) consider(&f, inst, 2);
        if ((inst->op != IR_FADD && inst->op != IR_FSUB) || sums++ >= MOST_SUMS) continue;
        consider(&f, inst, 0);
        consider(&f, inst, 1);
    }
    if (!f.candidates.count) return;
    ir_func *trial = build_trial(&f);
    bool loads = ir_find_op(trial->body, IR_LOAD);
    const ir_word *ends = loads ? NULL : interpreter_run_once(m, trial, 4 * f.candidates.count);
    for (size_t i = 0; ends && i < f.candidates.count; i++, ends += 4) {
        float width = ends[1].f - ends[0].f;
        if (isfinite(width) && ends[3].f - ends[2].f > 2 * width)
            an->lazy[f.candidates.items[i].sum->results->id] = (uint8_t)(1 + f.candidates.items[i].rest);
    }
}
