/* Operators, conversions, and the making and parting of composites, scalar by scalar.
 *
 * Multiplication and addition fuse here and nowhere else, and only inside one expression of the source (glslang
 * stores every named value). So an expression gives the same bits wherever it is inlined. */
#include "front/reader.h"

enum { MAX_SCALARS_MADE = 1 << 22 };

void spend_scalars(reader *r, uint32_t count) {
    r->scalars_made += count;
    if (r->scalars_made > MAX_SCALARS_MADE)
        fail_at(r->arena, r->place, "the scene computes and copies more numbers than the limit of %d",
                MAX_SCALARS_MADE);
}

ir_value **new_scalars(reader *r, uint32_t count) {
    spend_scalars(r, count);
    return NEW_ARRAY(r->arena, ir_value *, count);
}

static ir_value **constants(reader *r, const spirv_type *type, const ir_word *words) {
    if (type->problem) fail_at(r->arena, r->place, "%s", type->problem);
    ir_value **scalars = new_scalars(r, type->size);
    const ir_type *types = spirv_scalar_types(r->arena, type);
    for (uint32_t i = 0; i < type->size; i++) scalars[i] = ir_const(r->b, types[i], words ? words[i] : (ir_word){0});
    return scalars;
}

ir_value **zeros(reader *r, const spirv_type *type) { return constants(r, type, NULL); }

ir_value **scalars_of(reader *r, uint32_t id) {
    const operand *known = &r->operands[id];
    if (known->words) return constants(r, type_of(r, id), known->words);
    if (!known->scalars) fail_unsupported(r);
    return known->scalars;
}

ir_value **addresses_of(reader *r, ir_value *values, uint32_t count) {
    ir_value **scalars = new_scalars(r, count);
    for (uint32_t i = 0; i < count; i++) scalars[i] = values + i;
    return scalars;
}

/* As a signed number, so that a huge unsigned index stays past the end. */
ir_value *index_of(reader *r, uint32_t id) {
    ir_value *index = *scalars_of(r, id), *most = ir_int(r->b, INT32_MAX);
    return type_of(r, id)->is_unsigned ? IR(r->b, SELECT, IR(r->b, ULT, index, most), index, most) : index;
}

ir_value *dot_product(ir_builder *b, ir_value *const *x, uint32_t x_stride, ir_value *const *y, uint32_t count) {
    ir_value *sum = IR(b, FMUL, x[0], y[0]);
    for (size_t i = 1; i < count; i++) sum = IR(b, FMA, x[i * x_stride], y[i], sum);
    return sum;
}

/* A scalar operand is repeated. */
static ir_value **spread(reader *r, uint32_t id, uint32_t count) {
    ir_value **scalars = scalars_of(r, id);
    if (type_of(r, id)->size == count) return scalars;
    ir_value **repeated = new_scalars(r, count);
    for (uint32_t i = 0; i < count; i++) repeated[i] = *scalars;
    return repeated;
}

/* --- Component by component --- */

enum { PLAIN = 1, SWAPPED = 2, NEGATED = 4 };

static const struct {
    ir_op op;
    unsigned form;
} operators[] = {
    [SpvOpConvertFToU] = {IR_F2U, PLAIN},
    [SpvOpConvertFToS] = {IR_F2I, PLAIN},
    [SpvOpConvertSToF] = {IR_I2F, PLAIN},
    [SpvOpConvertUToF] = {IR_U2F, PLAIN},
    [SpvOpFNegate] = {IR_FNEG, PLAIN},
    [SpvOpFAdd] = {IR_FADD, PLAIN},
    [SpvOpFSub] = {IR_FSUB, PLAIN},
    [SpvOpFMul] = {IR_FMUL, PLAIN},
    [SpvOpVectorTimesScalar] = {IR_FMUL, PLAIN},
    [SpvOpMatrixTimesScalar] = {IR_FMUL, PLAIN},
    [SpvOpFDiv] = {IR_FDIV, PLAIN},
    [SpvOpFMod] = {IR_MOD, PLAIN},
    [SpvOpIAdd] = {IR_IADD, PLAIN},
    [SpvOpISub] = {IR_ISUB, PLAIN},
    [SpvOpIMul] = {IR_IMUL, PLAIN},
    [SpvOpUDiv] = {IR_UDIV, PLAIN},
    [SpvOpSDiv] = {IR_SDIV, PLAIN},
    [SpvOpUMod] = {IR_UREM, PLAIN},
    [SpvOpSMod] = {IR_SREM, PLAIN},
    [SpvOpLogicalEqual] = {IR_XOR, NEGATED},
    [SpvOpLogicalNotEqual] = {IR_XOR, PLAIN},
    [SpvOpLogicalOr] = {IR_OR, PLAIN},
    [SpvOpLogicalAnd] = {IR_AND, PLAIN},
    [SpvOpLogicalNot] = {IR_NOT, PLAIN},
    [SpvOpSelect] = {IR_SELECT, PLAIN},
    [SpvOpIEqual] = {IR_IEQ, PLAIN},
    [SpvOpINotEqual] = {IR_IEQ, NEGATED},
    [SpvOpULessThan] = {IR_ULT, PLAIN},
    [SpvOpUGreaterThan] = {IR_ULT, SWAPPED},
    [SpvOpUGreaterThanEqual] = {IR_ULT, NEGATED},
    [SpvOpULessThanEqual] = {IR_ULT, SWAPPED | NEGATED},
    [SpvOpSLessThan] = {IR_ILT, PLAIN},
    [SpvOpSGreaterThan] = {IR_ILT, SWAPPED},
    [SpvOpSGreaterThanEqual] = {IR_ILT, NEGATED},
    [SpvOpSLessThanEqual] = {IR_ILT, SWAPPED | NEGATED},
    [SpvOpFOrdEqual] = {IR_FEQ, PLAIN},
    [SpvOpFUnordNotEqual] = {IR_FEQ, NEGATED},
    [SpvOpFOrdLessThan] = {IR_FLT, PLAIN},
    [SpvOpFOrdGreaterThan] = {IR_FLT, SWAPPED},
    [SpvOpFOrdLessThanEqual] = {IR_FLE, PLAIN},
    [SpvOpFOrdGreaterThanEqual] = {IR_FLE, SWAPPED},
    [SpvOpShiftRightLogical] = {IR_SHR, PLAIN},
    [SpvOpShiftRightArithmetic] = {IR_SAR, PLAIN},
    [SpvOpShiftLeftLogical] = {IR_SHL, PLAIN},
    [SpvOpBitwiseOr] = {IR_IOR, PLAIN},
    [SpvOpBitwiseXor] = {IR_IXOR, PLAIN},
    [SpvOpBitwiseAnd] = {IR_IAND, PLAIN},
    [SpvOpDPdx] = {IR_DDX, PLAIN},
    [SpvOpDPdy] = {IR_DDY, PLAIN},
    [SpvOpDPdxFine] = {IR_DDX, PLAIN},
    [SpvOpDPdyFine] = {IR_DDY, PLAIN},
};

/* Tests for NaN and infinity look at the bits, since a driver may assume that floats are finite. */
static ir_value *magnitude_bits(ir_builder *b, ir_value *x) {
    return IR(b, IAND, IR(b, AS_INT, x), ir_int(b, INT32_MAX));
}

static ir_value *component(reader *r, SpvOp op, ir_type result, ir_value *const *x) {
    ir_builder *b = r->b;
    const int32_t infinity = 0x7F800000;
    switch (op) {
    case SpvOpSNegate: return IR(b, ISUB, ir_int(b, 0), *x);
    case SpvOpNot: return IR(b, IXOR, *x, ir_int(b, -1));
    case SpvOpIsNan: return IR(b, ILT, ir_int(b, infinity), magnitude_bits(b, *x));
    case SpvOpIsInf: return IR(b, IEQ, ir_int(b, infinity), magnitude_bits(b, *x));
    case SpvOpFwidth: return IR(b, FADD, IR(b, ABS, IR(b, DDX, *x)), IR(b, ABS, IR(b, DDY, *x)));
    case SpvOpBitcast: return (*x)->type == result ? *x : ir_apply(b, result == IR_F32 ? IR_AS_FLOAT : IR_AS_INT, x);
    default: break;
    }
    if (op >= COUNT_OF(operators) || !operators[op].form) fail_unsupported(r);
    ir_value *value = ir_apply(b, operators[op].op, operators[op].form & SWAPPED ? (ir_value *[]){x[1], x[0]} : x);
    return operators[op].form & NEGATED ? IR(b, NOT, value) : value;
}

/* Component `i` of a sum or difference that has a product on one side, or else NULL. */
static ir_value *fused(reader *r, const spirv_inst *inst, uint32_t i, ir_value *const *x) {
    if (inst->op != SpvOpFAdd && inst->op != SpvOpFSub) return NULL;
    bool on_right = r->operands[inst->words[3]].factors[0];
    ir_value **const *factors = r->operands[inst->words[2 + on_right]].factors;
    if (!factors[0]) return NULL;
    ir_value *left = factors[0][i], *right = factors[1][i], *other = x[!on_right];
    if (inst->op == SpvOpFAdd) return IR(r->b, FMA, left, right, other);
    /* The negation of a square stays outside, where interval arithmetic can see the square. */
    if (!on_right) return IR(r->b, FMA, left, right, IR(r->b, FNEG, other));
    if (left == right) return IR(r->b, FNEG, IR(r->b, FMA, left, right, IR(r->b, FNEG, other)));
    return ir_is_const(right) ? IR(r->b, FMA, left, IR(r->b, FNEG, right), other)
                              : IR(r->b, FMA, IR(r->b, FNEG, left), right, other);
}

static void componentwise(reader *r, const spirv_inst *inst, const spirv_type *type, ir_value **out) {
    uint32_t arity = inst->count - 2;
    if (!arity || arity > 3 || (inst->op >= SpvOpSampledImage && inst->op <= SpvOpImageQuerySamples))
        fail_unsupported(r);
    ir_value **args[3] = {0};
    for (uint32_t k = 0; k < arity; k++) args[k] = spread(r, inst->words[2 + k], type->size);
    for (uint32_t i = 0; i < type->size; i++) {
        ir_value *x[3] = {args[0][i], args[0][i], args[0][i]};
        for (uint32_t k = 1; k < arity; k++) x[k] = args[k][i];
        out[i] = fused(r, inst, i, x);
        if (!out[i]) out[i] = component(r, inst->op, type->scalar, x);
    }
    if (inst->op == SpvOpFMul || inst->op == SpvOpVectorTimesScalar)
        memcpy(r->operands[inst->words[1]].factors, args, sizeof r->operands->factors);
}

/* --- Composites. A matrix is a list of columns. --- */

static uint32_t offset_of(const spirv_type *type, const uint32_t *indices, uint32_t count) {
    uint32_t offset = 0;
    for (uint32_t i = 0; i < count; i++) {
        spirv_part part = spirv_part_of(type, indices[i]);
        offset += part.offset;
        type = part.type;
    }
    return offset;
}

static ir_value **copy_scalars(reader *r, ir_value **out, uint32_t id) {
    return mempcpy(out, scalars_of(r, id), type_of(r, id)->size * sizeof *out);
}

static void shuffle(reader *r, const spirv_inst *inst, ir_value **out) {
    ir_value *both[8];
    copy_scalars(r, copy_scalars(r, both, inst->words[2]), inst->words[3]);
    for (uint32_t i = 4; i < inst->count; i++) *out++ = both[inst->words[i]];
}

static ir_value *pick(reader *r, uint32_t vector, uint32_t index_id) {
    ir_value **x = scalars_of(r, vector), *index = index_of(r, index_id), *picked = x[0];
    for (uint32_t i = 1; i < type_of(r, vector)->size; i++)
        picked = IR(r->b, SELECT, IR(r->b, ILT, index, ir_int(r->b, (int32_t)i)), picked, x[i]);
    return picked;
}

/* `x` has `rows` rows. A vector is a column or a row, as its place in the product demands. */
static void multiply(reader *r, const spirv_inst *inst, uint32_t rows, ir_value **out) {
    ir_value **x = scalars_of(r, inst->words[2]), **y = scalars_of(r, inst->words[3]);
    size_t inner = type_of(r, inst->words[2])->size / rows;
    for (uint32_t i = 0; i < type_of(r, inst->words[0])->size; i++)
        out[i] = dot_product(r->b, x + i % rows, rows, y + i / rows * inner, (uint32_t)inner);
}

static void transpose(reader *r, uint32_t matrix, ir_value **out) {
    const spirv_type *type = type_of(r, matrix);
    ir_value **x = scalars_of(r, matrix);
    uint32_t rows = type->element->length;
    for (uint32_t i = 0; i < type->size; i++) out[i % rows * type->length + i / rows] = x[i];
}

static ir_value *reduce(reader *r, ir_op op, uint32_t vector) {
    ir_value **x = scalars_of(r, vector), *all = x[0];
    for (uint32_t i = 1; i < type_of(r, vector)->size; i++) all = ir_apply(r->b, op, (ir_value *[]){all, x[i]});
    return all;
}

ir_value **read_value(reader *r, const spirv_inst *inst) {
    const uint32_t *w = inst->words;
    const spirv_type *type = type_of(r, w[0]);
    ir_value **out = new_scalars(r, type->size), **end = out;
    switch (inst->op) {
    case SpvOpCompositeExtract: return scalars_of(r, w[2]) + offset_of(type_of(r, w[2]), w + 3, inst->count - 3);
    case SpvOpCompositeInsert:
        copy_scalars(r, out, w[3]);
        copy_scalars(r, out + offset_of(type, w + 4, inst->count - 4), w[2]);
        break;
    case SpvOpCopyObject:
    case SpvOpCompositeConstruct:
        for (uint32_t i = 2; i < inst->count; i++) end = copy_scalars(r, end, w[i]);
        break;
    case SpvOpVectorShuffle: shuffle(r, inst, out); break;
    case SpvOpVectorExtractDynamic: *out = pick(r, w[2], w[3]); break;
    case SpvOpTranspose: transpose(r, w[2], out); break;
    case SpvOpDot:
    case SpvOpVectorTimesMatrix: multiply(r, inst, 1, out); break;
    case SpvOpMatrixTimesVector: multiply(r, inst, type->length, out); break;
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct: multiply(r, inst, type->element->length, out); break;
    case SpvOpAny: *out = reduce(r, IR_OR, w[2]); break;
    case SpvOpAll: *out = reduce(r, IR_AND, w[2]); break;
    default: componentwise(r, inst, type, out);
    }
    return out;
}
