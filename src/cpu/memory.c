/* Uniforms, tables, variables and resources. Every index is clamped, since inactive lanes hold anything. */
#include "cpu/memory.h"

/* In one function. LLVM moves code past each test in turn, which takes cubic time. */
enum { MOST_TESTED_READS = 200 };

#include <stddef.h>
#include <stdio.h>

static LLVMValueRef size_constant(const generator *g, uint64_t size) { return LLVMConstInt(g->i64, size, false); }

LLVMValueRef gen_byte_at(const generator *g, LLVMValueRef base, uint64_t offset) {
    LLVMValueRef index = size_constant(g, offset);
    return LLVMBuildGEP2(g->builder, LLVMInt8TypeInContext(g->context), base, &index, 1, "");
}

LLVMValueRef gen_word_at(const generator *g, LLVMValueRef base, LLVMValueRef index) {
    return LLVMBuildGEP2(g->builder, g->i32, base, &index, 1, "");
}

LLVMValueRef gen_load(const generator *g, LLVMTypeRef type, LLVMValueRef address) {
    LLVMValueRef value = LLVMBuildLoad2(g->builder, type, address, "");
    LLVMSetAlignment(value, 4);
    return value;
}

void gen_store(const generator *g, LLVMValueRef value, LLVMValueRef address) {
    LLVMSetAlignment(LLVMBuildStore(g->builder, value, address), 4);
}

static LLVMValueRef vector_at(const generator *g, LLVMValueRef words, int k) {
    return gen_byte_at(g, words, 4 * (uint64_t)k * (uint64_t)g->width);
}

LLVMValueRef gen_field(const generator *g, size_t offset) {
    return gen_load(g, g->pointer, gen_byte_at(g, g->runtime, offset));
}

LLVMValueRef gen_load_vector(const generator *g, LLVMValueRef words, int k) {
    return gen_load(g, gen_type(g, IR_I32, k), vector_at(g, words, k));
}

/* In memory a Boolean is any word but zero. */
static LLVMValueRef to_words(const generator *g, LLVMValueRef vector) {
    return LLVMBuildSExtOrBitCast(g->builder, vector, gen_type(g, IR_I32, 0), "");
}

static LLVMValueRef from_words(const generator *g, LLVMValueRef words, ir_type type, int k) {
    if (type != IR_BOOL) return LLVMBuildBitCast(g->builder, words, gen_type(g, type, k), "");
    return gen_from_test(g, LLVMBuildICmp(g->builder, LLVMIntNE, words, gen_int(g, 0, k), ""));
}

static LLVMValueRef clamped_index(generator *g, const ir_value *index, LLVMValueRef last, int k) {
    LLVMValueRef args[] = {gen_value(g, index, k), k == SCALAR ? last : gen_splat(g, g->builder, last)};
    if (LLVMIsConstant(last) && ir_is_const(index)) return args[0];
    char name[32] = "llvm.umin.i32";
    if (k != SCALAR) snprintf(name, sizeof name, "llvm.umin.v%di32", g->width);
    return gen_call(g, name, gen_type(g, IR_I32, k), args, 2);
}

LLVMValueRef gen_gather(const generator *g, LLVMValueRef base, LLVMValueRef index) {
    unsigned count = LLVMGetVectorSize(LLVMTypeOf(index)), bits = 32 * (unsigned)g->width / count;
    LLVMTypeRef type = LLVMVectorType(LLVMIntTypeInContext(g->context, bits), count);
    LLVMValueRef words;
    if (g->isa == CPU_AVX2) {
        /* Named outright: for some processors LLVM would otherwise spell out each lane, at great length. */
        LLVMValueRef scale = LLVMConstInt(LLVMInt8TypeInContext(g->context), 4, false);
        LLVMValueRef args[] = {LLVMConstNull(type), base, index, LLVMConstAllOnes(type), scale};
        const char *name = bits == 32 ? "llvm.x86.avx2.gather.d.d.256" : "llvm.x86.avx2.gather.d.q.256";
        words = gen_call(g, name, type, args, COUNT_OF(args));
    } else {
        const char *name = arena_printf(g->arena, "llvm.masked.gather.v%ui%u.v%up0", count, bits, count);
        LLVMValueRef every_lane = LLVMConstAllOnes(LLVMVectorType(g->i1, count));
        LLVMValueRef args[] = {gen_word_at(g, base, index), gen_int(g, 4, SCALAR), every_lane, LLVMConstNull(type)};
        words = gen_call(g, name, type, args, COUNT_OF(args));
    }
    return LLVMBuildBitCast(g->builder, words, gen_type(g, IR_I32, 0), "");
}

split_index gen_split_index(const ir_value *index) {
    if (!ir_is_op(index, IR_IADD) || !ir_is_const(index->def->args[1])) return (split_index){index, 0};
    return (split_index){index->def->args[0], index->def->args[1]->def->bits.u};
}

/* A constant offset is left out, so that neighbouring words share the test. */
LLVMValueRef gen_lanes_agree(generator *g, const ir_value *index) {
    index = gen_split_index(index).root;
    LLVMValueRef first = LLVMBuildExtractElement(g->builder, gen_value(g, index, 0), gen_int(g, 0, SCALAR), "");
    packet differs = {0};
    first = gen_splat(g, g->builder, first);
    EACH_VECTOR (k, g)
        differs.vectors[k] = gen_from_test(g, LLVMBuildICmp(g->builder, LLVMIntNE, gen_value(g, index, k), first, ""));
    return LLVMBuildNot(g->builder, gen_any(g, &differs), "");
}

LLVMValueRef gen_load_shared(const generator *g, cpu_resource resource, LLVMValueRef index, int offset) {
    index = LLVMBuildExtractElement(g->builder, index, gen_int(g, 0, SCALAR), "");
    index = LLVMBuildAdd(g->builder, index, gen_int(g, offset, SCALAR), "");
    index = gen_call(g, "llvm.umin.i32", g->i32, (LLVMValueRef[]){index, resource.last}, 2);
    return gen_splat(g, g->builder, gen_load(g, g->i32, gen_word_at(g, resource.words, index)));
}

static packet gather_all(generator *g, const ir_value *index, cpu_resource from) {
    packet words = {0};
    EACH_VECTOR (k, g) words.vectors[k] = gen_gather(g, from.words, clamped_index(g, index, from.last, k));
    return words;
}

/* A gather takes some forty times as long as a load, and neighbouring pixels often read the same tile or cell. */
static packet gather_or_load(generator *g, const ir_value *index, cpu_resource from) {
    LLVMBasicBlockRef ways[2] = {gen_block(g), gen_block(g)}, after = gen_block(g);
    LLVMBuildCondBr(g->builder, gen_lanes_agree(g, index), ways[0], ways[1]);
    LLVMPositionBuilderAtEnd(g->builder, ways[0]);
    LLVMValueRef shared = gen_load_shared(g, from, gen_value(g, index, 0), 0);
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, ways[1]);
    packet words = gather_all(g, index, from);
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, after);
    EACH_VECTOR (k, g) {
        LLVMValueRef phi = LLVMBuildPhi(g->builder, LLVMTypeOf(shared), "");
        LLVMAddIncoming(phi, (LLVMValueRef[]){shared, words.vectors[k]}, ways, 2);
        words.vectors[k] = phi;
    }
    return words;
}

static void read_shared(generator *g, const ir_inst *inst, cpu_resource from) {
    packet *result = &g->values[inst->results->id];
    ir_type type = inst->results->type;
    if (!g->varies[inst->results->id]) {
        LLVMValueRef address = gen_word_at(g, from.words, clamped_index(g, inst->args[0], from.last, SCALAR));
        result->scalar = from_words(g, gen_load(g, g->i32, address), type, SCALAR);
        return;
    }
    packet words =
        (g->hurried || ++g->tested_reads > MOST_TESTED_READS ? gather_all : gather_or_load)(g, inst->args[0], from);
    EACH_VECTOR (k, g) result->vectors[k] = from_words(g, words.vectors[k], type, k);
}

LLVMValueRef gen_lanes_field(generator *g, size_t offset) {
    if (!g->lanes) {
        LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(g->function);
        LLVMPositionBuilder(g->side_builder, entry, LLVMGetFirstInstruction(entry));
        g->lanes = LLVMBuildAlloca(g->side_builder, LLVMArrayType(g->i32, sizeof(cpu_lanes) / 4), "");
        LLVMSetAlignment(g->lanes, _Alignof(cpu_lanes));
    }
    return gen_byte_at(g, g->lanes, offset);
}

static void call_helper(generator *g, size_t helper, cpu_resource to, const packet *index, const ir_value *value) {
    EACH_VECTOR (k, g) {
        gen_store(g, to_words(g, g->active.vectors[k]),
                  vector_at(g, gen_lanes_field(g, offsetof(cpu_lanes, active)), k));
        gen_store(g, index->vectors[k], vector_at(g, gen_lanes_field(g, offsetof(cpu_lanes, index)), k));
        gen_store(g, to_words(g, gen_value(g, value, k)),
                  vector_at(g, gen_lanes_field(g, offsetof(cpu_lanes, value)), k));
    }
    LLVMTypeRef params[] = {g->pointer, g->i32, g->pointer, g->i32};
    LLVMValueRef args[] = {to.words, to.last, gen_lanes_field(g, 0),
                           gen_int(g, (int64_t)g->width * g->vectors, SCALAR)};
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(g->context), params, COUNT_OF(params), false);
    LLVMBuildCall2(g->builder, type, gen_field(g, helper), args, COUNT_OF(args), "");
}

void gen_scatter(generator *g, const ir_inst *store, cpu_resource resource) {
    packet index = gen_as(g, store->args[0], true);
    call_helper(g, offsetof(cpu_context, scatter), resource, &index, store->args[1]);
}

lane_rows gen_lane_rows(const generator *g) {
    lane_rows rows = {.length = g->width > 4 ? 4 : 2};
    cpu_lay_out_block(rows.x, rows.y, g->width);
    for (int i = 0; i < g->width; i++) rows.lanes[rows.y[i]][rows.x[i]] = i;
    return rows;
}

LLVMValueRef gen_shuffle(const generator *g, LLVMValueRef low, LLVMValueRef high, const int *order, int count) {
    LLVMValueRef lanes[16];
    for (int i = 0; i < count; i++) lanes[i] = gen_int(g, order[i], SCALAR);
    return LLVMBuildShuffleVector(g->builder, low, high, LLVMConstVector(lanes, (unsigned)count), "");
}

/* Whether some lane is not active, is out of range, or does not follow on from the start of its row. */
static LLVMValueRef breaks_rows(generator *g, const lane_rows *rows, const ir_value *index, LLVMValueRef last) {
    LLVMBuilderRef b = g->builder;
    LLVMValueRef columns[16], end = gen_splat(g, b, last);
    int starts[16];
    for (int i = 0; i < g->width; i++) {
        starts[i] = rows->lanes[rows->y[i]][0];
        columns[i] = gen_int(g, rows->x[i], SCALAR);
    }
    packet breaks = {0};
    EACH_VECTOR (k, g) {
        LLVMValueRef at = gen_value(g, index, k), start = gen_shuffle(g, at, at, starts, g->width);
        LLVMValueRef run = LLVMBuildAdd(b, start, LLVMConstVector(columns, g->width), "");
        LLVMValueRef fits =
            LLVMBuildAnd(b, LLVMBuildICmp(b, LLVMIntEQ, at, run, ""), LLVMBuildICmp(b, LLVMIntULE, at, end, ""), "");
        breaks.vectors[k] = LLVMBuildNot(b, LLVMBuildAnd(b, gen_from_test(g, fits), g->active.vectors[k], ""), "");
    }
    return gen_any(g, &breaks);
}

/* Stores whole rows where it can: a lane at a time, storing costs as much as a small shader. */
static void store_in_rows(generator *g, const ir_inst *inst, cpu_resource to) {
    lane_rows rows = gen_lane_rows(g);
    LLVMBasicBlockRef whole = gen_block(g), broken = gen_block(g), after = gen_block(g);
    LLVMBuildCondBr(g->builder, breaks_rows(g, &rows, inst->args[0], to.last), broken, whole);
    LLVMPositionBuilderAtEnd(g->builder, whole);
    EACH_VECTOR (k, g) {
        LLVMValueRef index = gen_value(g, inst->args[0], k), words = gen_value(g, inst->args[1], k);
        for (int y = 0; y < g->width / rows.length; y++) {
            LLVMValueRef start = LLVMBuildExtractElement(g->builder, index, gen_int(g, rows.lanes[y][0], SCALAR), "");
            gen_store(g, gen_shuffle(g, words, words, rows.lanes[y], rows.length), gen_word_at(g, to.words, start));
        }
    }
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, broken);
    gen_scatter(g, inst, to);
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, after);
}

/* An index such as 4 * pixel + 1 never is. */
static bool may_be_consecutive(const generator *g, const ir_value *index) {
    index = gen_split_index(index).root;
    return g->varies[index->id] && !ir_is_op(index, IR_IMUL);
}

static void access_resource(generator *g, const ir_inst *inst) {
    LLVMValueRef span =
        gen_byte_at(g, gen_field(g, offsetof(cpu_context, resources)), inst->resource->id * sizeof(cpu_span));
    cpu_resource resource = {gen_load(g, g->pointer, gen_byte_at(g, span, offsetof(cpu_span, words))),
                             gen_load(g, g->i32, gen_byte_at(g, span, offsetof(cpu_span, last)))};
    if (inst->op == IR_LOAD) {
        if (!gen_load_record(g, inst, resource)) read_shared(g, inst, resource);
    } else if (inst->op == IR_ATOMIC_ADD) {
        packet index = gen_as(g, inst->args[0], true), *old = &g->values[inst->results->id];
        call_helper(g, offsetof(cpu_context, add), resource, &index, inst->args[1]);
        EACH_VECTOR (k, g) old->vectors[k] = gen_load_vector(g, gen_lanes_field(g, offsetof(cpu_lanes, value)), k);
    } else if (!gen_store_record(g, inst, resource)) {
        (may_be_consecutive(g, inst->args[0]) ? store_in_rows : gen_scatter)(g, inst, resource);
    }
}

/* --- Variables: entry after entry, each with a word for every lane --- */

static uint64_t packet_bytes(const generator *g) { return 4 * (uint64_t)g->width * (uint64_t)g->vectors; }

static LLVMValueRef var_base(const generator *g, const ir_var *var) {
    return gen_byte_at(g, gen_field(g, offsetof(cpu_context, vars)), g->plan->var_offsets[var->id] * packet_bytes(g));
}

/* The word at which an entry starts, or with a vector's number the word of each of its lanes. */
static LLVMValueRef word_index(generator *g, const ir_inst *inst, int k) {
    LLVMValueRef entry = clamped_index(g, inst->args[0], gen_int(g, inst->var->length - 1, SCALAR), k), lanes[16];
    LLVMValueRef start = LLVMBuildMul(g->builder, entry, gen_int(g, (int64_t)packet_bytes(g) / 4, k), "");
    if (k == SCALAR) return start;
    for (int i = 0; i < g->width; i++) lanes[i] = gen_int(g, k * g->width + i, SCALAR);
    return LLVMBuildAdd(g->builder, start, LLVMConstVector(lanes, (unsigned)g->width), "");
}

static void set_active_lanes(const generator *g, LLVMValueRef entry, LLVMValueRef words, int k) {
    gen_store(g, gen_select(g, g->active.vectors[k], words, gen_load_vector(g, entry, k)), vector_at(g, entry, k));
}

static void clear_var(generator *g, const ir_var *var) {
    LLVMValueRef base = var_base(g, var), start = size_constant(g, 0);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(g->builder);
    LLVMBasicBlockRef body = gen_block(g);
    LLVMBasicBlockRef after = gen_block(g);
    LLVMBuildBr(g->builder, body);
    LLVMPositionBuilderAtEnd(g->builder, body);
    LLVMValueRef word = LLVMBuildPhi(g->builder, g->i64, "");
    EACH_VECTOR (k, g) set_active_lanes(g, gen_word_at(g, base, word), gen_int(g, 0, k), k);
    LLVMValueRef next = LLVMBuildAdd(g->builder, word, size_constant(g, packet_bytes(g) / 4), "");
    LLVMAddIncoming(word, (LLVMValueRef[]){start, next}, (LLVMBasicBlockRef[]){before, body}, 2);
    LLVMValueRef end = size_constant(g, var->length * packet_bytes(g) / 4);
    LLVMBuildCondBr(g->builder, LLVMBuildICmp(g->builder, LLVMIntEQ, next, end, ""), after, body);
    LLVMPositionBuilderAtEnd(g->builder, after);
}

static void access_var(generator *g, const ir_inst *inst) {
    LLVMValueRef base = var_base(g, inst->var), entry = NULL;
    packet index = {0};
    if (!g->varies[inst->args[0]->id]) entry = gen_word_at(g, base, word_index(g, inst, SCALAR));
    else
        EACH_VECTOR (k, g) index.vectors[k] = word_index(g, inst, k);

    if (inst->op == IR_GET) {
        EACH_VECTOR (k, g) {
            LLVMValueRef words = entry ? gen_load_vector(g, entry, k) : gen_gather(g, base, index.vectors[k]);
            g->values[inst->results->id].vectors[k] = from_words(g, words, inst->var->type, k);
        }
    } else if (entry) {
        EACH_VECTOR (k, g) set_active_lanes(g, entry, to_words(g, gen_value(g, inst->args[1], k)), k);
    } else {
        call_helper(g, offsetof(cpu_context, scatter), (cpu_resource){base, gen_int(g, -1, SCALAR)}, &index,
                    inst->args[1]);
    }
}

void gen_zero_vars(generator *g) {
    if (!g->plan->zeroed_entries) return;
    LLVMBuildMemSet(g->builder, gen_field(g, offsetof(cpu_context, vars)),
                    LLVMConstNull(LLVMInt8TypeInContext(g->context)),
                    size_constant(g, g->plan->zeroed_entries * packet_bytes(g)), 16);
}

void gen_read_uniform(generator *g, const ir_value *v) {
    LLVMValueRef word = gen_load(g, g->i32, gen_byte_at(g, g->uniforms, 4 * (uint64_t)v->def->args[0]->def->bits.u));
    g->values[v->id] =
        (packet){.scalar = from_words(g, word, v->type, SCALAR), .block = LLVMGetInsertBlock(g->builder)};
}

void gen_memory(generator *g, const ir_inst *inst) {
    if (inst->op == IR_UNIFORM) {
        if (gen_is_plain_uniform(inst->results)) return;
        LLVMValueRef last = gen_int(g, g->plan->module->uniform_words - 1, SCALAR);
        read_shared(g, inst, (cpu_resource){g->uniforms, last});
    } else if (inst->op == IR_TABLE) {
        LLVMValueRef slot =
            gen_byte_at(g, gen_field(g, offsetof(cpu_context, tables)), inst->table->id * sizeof(void *));
        read_shared(g, inst,
                    (cpu_resource){gen_load(g, g->pointer, slot), gen_int(g, inst->table->length - 1, SCALAR)});
    } else if (inst->op == IR_CLEAR) {
        clear_var(g, inst->var);
    } else if (ir_uses_var(inst)) {
        access_var(g, inst);
    } else {
        access_resource(g, inst);
    }
}
