/* Records: up to four consecutive words of a resource for each lane, such as a texel or a pixel of floats.
 *
 * A gather takes as long for one word a lane as for two, or as loading four a lane and transposing them. Where a block
 * of lanes takes a block of a picture, four whole vectors hold all the records. */
#include <stddef.h>

#include "cpu/memory.h"
#include "ir/host_buffer.h"

enum { FARTHEST_LOOK = 64 }; /* instructions */

_Static_assert(HOST_BUFFER_MARGIN >= CPU_RECORD_WORDS - 1, "a record may start or end outside its buffer");

/* Which word `other` is of a record that `first` starts. */
static uint32_t place_after(const ir_inst *first, const ir_inst *other) {
    split_index a = gen_split_index(first->args[0]), b = gen_split_index(other->args[0]);
    return other->op == first->op && other->resource == first->resource && a.root == b.root ? b.offset - a.offset
                                                                                            : CPU_RECORD_WORDS;
}

static bool is_spaced_as_records(const ir_value *index) {
    const ir_value *root = gen_split_index(index).root;
    return ir_is_op(root, IR_IMUL) && ir_is_const(root->def->args[1]) &&
           root->def->args[1]->def->bits.u == CPU_RECORD_WORDS;
}

/* Gives how many words it found. Loads may move forward past anything, and stores back past arithmetic alone. */
static int find_record(const ir_inst *first, const ir_inst *words[CPU_RECORD_WORDS]) {
    int count = 0, looked = 0;
    for (const ir_inst *inst = first; inst && looked < FARTHEST_LOOK; inst = inst->next, looked++) {
        if (ir_is_arithmetic(inst->op)) continue;
        uint32_t place = inst->op == first->op ? place_after(first, inst) : CPU_RECORD_WORDS;
        if (place < CPU_RECORD_WORDS && !words[place]) words[place] = inst, count++;
        else if (first->op == IR_STORE) break;
    }
    return count;
}

/* Within each 128 bits, word i of vector j changes places with word j of vector i. */
static void transpose(const generator *g, LLVMValueRef v[4]) {
    for (int size = 1; size <= 2; size++) {
        LLVMValueRef before[4] = {v[0], v[3 - size], v[size], v[3]};
        for (int j = 0; j < 4; j++) {
            int order[16];
            for (int i = 0; i < g->width; i++) {
                int run = i % 4 / size;
                order[i] = run % 2 * g->width + i / 4 * 4 + j % 2 * 2 + run / 2 + i % size;
            }
            v[j] = gen_shuffle(g, before[j / 2], before[j / 2 + 2], order, g->width);
        }
    }
}

/* A block's records, row after row, fill four vectors. Gives the lane whose word is at `place` once those are
 * transposed. The first four places thus have the first record of each. */
static int lane_of(const generator *g, int place) {
    lane_rows rows = gen_lane_rows(g);
    int pixel = place % 4 * g->width / 4 + place / 4;
    return rows.lanes[pixel / rows.length][pixel % rows.length];
}

/* Whether each lane is in range, is among those `required`, and follows the first record of its part of the block. */
static LLVMValueRef are_blocks(generator *g, const ir_value *index, cpu_resource resource, const packet *required) {
    int firsts[16];
    LLVMValueRef steps[16];
    for (int i = 0; i < g->width; i++) {
        firsts[lane_of(g, i)] = lane_of(g, i % 4);
        steps[lane_of(g, i)] = gen_int(g, (int64_t)(i / 4) * CPU_RECORD_WORDS, SCALAR);
    }
    LLVMBuilderRef b = g->builder;
    LLVMValueRef room = LLVMBuildSub(b, resource.last, gen_int(g, CPU_RECORD_WORDS - 2, SCALAR), "");
    room = gen_splat(g, b, gen_call(g, "llvm.smax.i32", g->i32, (LLVMValueRef[]){room, gen_int(g, 0, SCALAR)}, 2));
    packet breaks = {0};
    EACH_VECTOR (k, g) {
        LLVMValueRef at = gen_value(g, index, k), first = gen_shuffle(g, at, at, firsts, g->width);
        LLVMValueRef run = LLVMBuildAdd(b, first, LLVMConstVector(steps, (unsigned)g->width), "");
        LLVMValueRef fits = gen_from_test(g, LLVMBuildAnd(b, LLVMBuildICmp(b, LLVMIntEQ, at, run, ""),
                                                          LLVMBuildICmp(b, LLVMIntULT, at, room, ""), ""));
        breaks.vectors[k] = LLVMBuildNot(b, required ? LLVMBuildAnd(b, fits, required->vectors[k], "") : fits, "");
    }
    return LLVMBuildNot(b, gen_any(g, &breaks), "");
}

static LLVMValueRef record_of(const generator *g, cpu_resource resource, LLVMValueRef index, int lane) {
    return gen_word_at(g, resource.words, LLVMBuildExtractElement(g->builder, index, gen_int(g, lane, SCALAR), ""));
}

static void load_block(const generator *g, cpu_resource resource, LLVMValueRef index, LLVMValueRef words[4]) {
    int order[16];
    for (int i = 0; i < g->width; i++) order[lane_of(g, i)] = i;
    for (int j = 0; j < 4; j++) words[j] = gen_load_vector(g, record_of(g, resource, index, lane_of(g, j)), 0);
    transpose(g, words);
    for (int j = 0; j < 4; j++) words[j] = gen_shuffle(g, words[j], words[j], order, g->width);
}

static const int in_order[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* The records of every fourth lane from `lane`. `indices` points at a word for each lane. */
static LLVMValueRef load_joined(const generator *g, cpu_resource resource, LLVMValueRef indices, int lane, int width) {
    if (width > 4) {
        LLVMValueRef low = load_joined(g, resource, indices, lane, width / 2);
        return gen_shuffle(g, low, load_joined(g, resource, indices, lane + width / 2, width / 2), in_order, width);
    }
    LLVMValueRef index = gen_load(g, g->i32, gen_word_at(g, indices, gen_int(g, lane, SCALAR)));
    LLVMSetVolatile(index, true); /* or LLVM takes it from the vector, at several times the cost */
    return gen_load(g, LLVMVectorType(g->i32, 4), gen_word_at(g, resource.words, index));
}

/* Reads the first `count` words, or more. What comes from the buffer's margins is replaced by its last word. */
static void load_apart(generator *g, cpu_resource resource, LLVMValueRef index, int count, LLVMValueRef words[4]) {
    LLVMBuilderRef b = g->builder;
    LLVMValueRef last = gen_splat(g, b, resource.last), least = gen_int(g, 1 - count, 0);
    LLVMValueRef safe = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSLT, index, last, ""), index, last, "");
    safe = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSGT, safe, least, ""), safe, least, "");
    if (count == 1) {
        words[0] = gen_gather(g, resource.words, safe);
    } else if (count == 2) {
        LLVMValueRef pairs[2];
        for (int j = 0, half = g->width / 2; j < 2; j++)
            pairs[j] = gen_gather(g, resource.words, gen_shuffle(g, safe, safe, &in_order[j ? half : 0], half));
        for (int j = 0, order[16]; j < 2; j++) {
            for (int i = 0; i < g->width; i++) order[i] = 2 * i + j;
            words[j] = gen_shuffle(g, pairs[0], pairs[1], order, g->width);
        }
    } else {
        LLVMValueRef indices = gen_lanes_field(g, offsetof(cpu_lanes, index));
        gen_store(g, safe, indices);
        for (int j = 0; j < 4; j++) words[j] = load_joined(g, resource, indices, j, g->width);
        transpose(g, words);
    }
    LLVMValueRef last_word = gen_load_shared(g, resource, last, 0);
    for (int j = 0; j < count; j++) {
        LLVMValueRef inside = LLVMBuildICmp(b, LLVMIntULE, LLVMBuildAdd(b, index, gen_int(g, j, 0), ""), last, "");
        words[j] = LLVMBuildSelect(b, inside, words[j], last_word, "");
    }
}

typedef struct record {
    const ir_inst *words[CPU_RECORD_WORDS]; /* NULL for one that is not wanted */
    cpu_resource resource;
    LLVMBasicBlockRef after;
} record;

typedef enum load_way { SHARED, BLOCK, APART } load_way;

/* Fills the present block, and gives the words to the phis that are their values. */
static void load_by(generator *g, const record *r, load_way way) {
    int count = CPU_RECORD_WORDS;
    while (!r->words[count - 1]) count--;
    LLVMBasicBlockRef block = LLVMGetInsertBlock(g->builder);
    LLVMValueRef words[CPU_RECORD_WORDS];
    EACH_VECTOR (k, g) {
        LLVMValueRef index = gen_value(g, r->words[0]->args[0], k);
        if (way == BLOCK) load_block(g, r->resource, index, words);
        if (way == APART) load_apart(g, r->resource, index, count, words);
        for (int j = 0; j < count; j++) {
            if (way == SHARED && k == 0) words[j] = gen_load_shared(g, r->resource, index, j);
            if (r->words[j]) LLVMAddIncoming(g->values[r->words[j]->results->id].vectors[k], &words[j], &block, 1);
        }
    }
    LLVMBuildBr(g->builder, r->after);
}

static void load_if(generator *g, const record *r, load_way way, LLVMValueRef condition) {
    LLVMBasicBlockRef yes = gen_block(g), no = gen_block(g);
    LLVMBuildCondBr(g->builder, condition, yes, no);
    LLVMPositionBuilderAtEnd(g->builder, yes);
    load_by(g, r, way);
    LLVMPositionBuilderAtEnd(g->builder, no);
}

bool gen_load_record(generator *g, const ir_inst *load, cpu_resource resource) {
    if (g->values[load->results->id].vectors[0]) return true;
    if (g->hurried || !load->resource->stable || !g->varies[load->results->id]) return false;
    const ir_value *index = load->args[0];
    record r = {.resource = resource};
    if (find_record(load, r.words) == 1 && !is_spaced_as_records(index)) return false;

    r.after = gen_block(g);
    LLVMPositionBuilderAtEnd(g->side_builder, r.after);
    for (int j = 0; j < CPU_RECORD_WORDS; j++) {
        if (!r.words[j]) continue;
        packet *value = &g->values[r.words[j]->results->id];
        EACH_VECTOR (k, g) value->vectors[k] = LLVMBuildPhi(g->side_builder, gen_type(g, IR_I32, k), "");
    }
    load_if(g, &r, SHARED, gen_lanes_agree(g, index));
    if (is_spaced_as_records(index)) load_if(g, &r, BLOCK, are_blocks(g, index, resource, NULL));
    load_by(g, &r, APART);
    LLVMMoveBasicBlockAfter(r.after, LLVMGetInsertBlock(g->builder));
    LLVMPositionBuilderAtEnd(g->builder, r.after);
    return true;
}

static void store_blocks(generator *g, cpu_resource resource, const ir_inst *const *stores) {
    int order[16];
    for (int i = 0; i < g->width; i++) order[i] = lane_of(g, i);
    EACH_VECTOR (k, g) {
        LLVMValueRef words[4], index = gen_value(g, stores[0]->args[0], k);
        for (int j = 0; j < 4; j++) {
            LLVMValueRef word = gen_value(g, stores[j]->args[1], k);
            words[j] = gen_shuffle(g, word, word, order, g->width);
        }
        transpose(g, words);
        for (int j = 0; j < 4; j++) gen_store(g, words[j], record_of(g, resource, index, order[j]));
    }
}

bool gen_store_record(generator *g, const ir_inst *store, cpu_resource resource) {
    const ir_inst **stores = g->waiting_stores;
    if (!g->stores_to_come) {
        for (int j = 0; j < CPU_RECORD_WORDS; j++) stores[j] = NULL;
        if (!is_spaced_as_records(store->args[0]) || find_record(store, stores) < CPU_RECORD_WORDS) return false;
        g->stores_to_come = CPU_RECORD_WORDS;
    }
    if (--g->stores_to_come) return true;

    LLVMBasicBlockRef whole = gen_block(g), broken = gen_block(g), after = gen_block(g);
    LLVMBuildCondBr(g->builder, are_blocks(g, stores[0]->args[0], resource, &g->active), whole, broken);
    LLVMPositionBuilderAtEnd(g->builder, whole);
    store_blocks(g, resource, stores);
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, broken);
    for (int j = 0; j < CPU_RECORD_WORDS; j++) gen_scatter(g, stores[j], resource);
    LLVMBuildBr(g->builder, after);
    LLVMPositionBuilderAtEnd(g->builder, after);
    return true;
}
