/* Takes the sine and cosine of a whole multiple of an inverse function without finding the angle.
 *
 * Code in polar form, such as a power fractal or a flower's cos(5 * atan(y, x)), turns a direction into an angle only
 * to turn it back. By de Moivre's formula that is a power of a complex number: a few products, and no less exact. */
#include <math.h>

#include "pass/pass.h"

enum { LARGEST_MULTIPLE = 32, DEEPEST = 8 };

typedef struct direction {
    ir_value *cosine, *sine;
} direction;

static bool is_inverse(const ir_value *v) {
    return ir_is_op(v, IR_ASIN) || ir_is_op(v, IR_ACOS) || ir_is_op(v, IR_ATAN2);
}

static bool is_whole(const ir_value *v) {
    return ir_is_const(v) && fabsf(v->def->bits.f) <= LARGEST_MULTIPLE && v->def->bits.f == floorf(v->def->bits.f);
}

/* Whether it is the same for every invocation, so that its own sine costs nothing. */
static bool is_steady(const ir_value *v, int depth) {
    if (ir_is_const(v)) return true;
    if (!v->def || depth == DEEPEST || !(ir_is_arithmetic(v->def->op) || v->def->op == IR_UNIFORM)) return false;
    for (uint32_t i = 0; i < v->def->arg_count; i++)
        if (!is_steady(v->def->args[i], depth + 1)) return false;
    return true;
}

/* An angle as multiple * inverse + phase. */
typedef struct angle {
    const ir_value *inverse, *phase;
    int multiple;
} angle;

static angle take_apart(const ir_value *v) {
    if (is_inverse(v)) return (angle){v, NULL, 1};
    if (!v->def) return (angle){0};
    ir_value *const *args = v->def->args;
    if ((ir_is_op(v, IR_FMUL) || ir_is_op(v, IR_FMA)) && is_inverse(args[0]) && is_whole(args[1]))
        return (angle){args[0], v->def->op == IR_FMA ? args[2] : NULL, (int)args[1]->def->bits.f};
    for (int side = 0; side < 2 && ir_is_op(v, IR_FADD); side++) {
        if (!is_steady(args[!side], 0)) continue;
        angle rest = take_apart(args[side]);
        if (rest.inverse && !rest.phase) return (angle){rest.inverse, args[!side], rest.multiple};
    }
    return (angle){0};
}

static direction direction_of(ir_rewriter *r, const ir_inst *inverse) {
    ir_builder *b = r->b;
    ir_value *first = ir_mapped(r, inverse->args[0]), *one = ir_float(b, 1);
    if (inverse->op != IR_ATAN2) {
        ir_value *other = IR(b, SQRT, IR(b, FMA, IR(b, FNEG, first), first, one));
        return inverse->op == IR_ACOS ? (direction){first, other} : (direction){other, first};
    }
    ir_value *x = ir_mapped(r, inverse->args[1]), *square = IR(b, FMA, x, x, IR(b, SQUARE, first));
    ir_value *is_origin = IR(b, FEQ, square, ir_float(b, 0)),
             *scale = IR(b, RSQRT, IR(b, SELECT, is_origin, one, square));
    return (direction){IR(b, SELECT, is_origin, one, IR(b, FMUL, x, scale)), IR(b, FMUL, first, scale)};
}

static direction turned(ir_builder *b, direction x, direction y) {
    return (direction){IR(b, FMA, x.cosine, y.cosine, IR(b, FNEG, IR(b, FMUL, x.sine, y.sine))),
                       IR(b, FMA, x.sine, y.cosine, IR(b, FMUL, x.cosine, y.sine))};
}

static direction multiplied(ir_builder *b, direction d, int n) {
    if (n < 0) return multiplied(b, (direction){d.cosine, IR(b, FNEG, d.sine)}, -n);
    if (n == 1) return d;
    if (n % 2) return turned(b, multiplied(b, d, n - 1), d);
    direction half = multiplied(b, d, n / 2);
    ir_value *twice = IR(b, FADD, half.sine, half.sine);
    return (direction){IR(b, FMA, IR(b, FNEG, twice), half.sine, ir_float(b, 1)), IR(b, FMUL, twice, half.cosine)};
}

static angle angle_in(const ir_inst *inst) {
    angle a = inst->op == IR_SIN || inst->op == IR_COS ? take_apart(inst->args[0]) : (angle){0};
    return a.inverse && a.multiple && (!a.phase || is_steady(a.phase, 0)) ? a : (angle){0};
}

static bool replace(ir_rewriter *r, const ir_inst *inst) {
    angle a = angle_in(inst);
    if (!a.inverse) return false;
    ir_builder *b = r->b;
    direction d = multiplied(b, direction_of(r, a.inverse->def), a.multiple);
    if (a.phase) d = turned(b, d, (direction){IR(b, COS, ir_mapped(r, a.phase)), IR(b, SIN, ir_mapped(r, a.phase))});
    r->map[inst->results->id] = inst->op == IR_SIN ? d.sine : d.cosine;
    return true;
}

static bool has_angle(const ir_inst *inst, const void *unused) {
    (void)unused;
    return angle_in(inst).inverse;
}

bool pass_angles(ir_module *m) { return ir_rewrite_where(m, has_angle, replace); }
