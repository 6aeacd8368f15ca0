/* The intermediate representation: scalar SSA in a tree of regions, with no pointers and no jumps.
 *
 * A value is visible after its definition in its own region, and in the regions nested there. Functions do not
 * recurse. Everything lives in the module's arena, and is made through build.h.
 *
 * The opcodes that are not arithmetic (operands in brackets):
 *
 *   CONST                  `bits`. Constants stand in no region's list, and are visible in their whole function.
 *   UNIFORM(word)          A float or integer of the launch's uniform block. The index is in range.
 *   TABLE(index)           An entry of the constant `table`. The index is in range.
 *   GET(index)             An entry of `var`. The index is in range.
 *   SET(index, value)
 *   CLEAR                  Zeroes every entry of `var`.
 *   LOAD(index)            A word of `resource`. An index out of range, as unsigned, reads the last word.
 *   STORE(index, word)     Out of range, does nothing.
 *   ATOMIC_ADD(index, n)   Gives the word as it was. Out of range, does nothing and gives 0.
 *   DDX(v), DDY(v)         v at the odd index of this 2x2 block of the launch, less v at the even one, along x or y.
 *                          Meaningful where all four run the instruction.
 *   GREATEST(v)            The greatest v among the invocations that run the instruction together. Where they run
 *                          apart, that is v itself.
 *   IF(condition)          Runs regions[0] if true, else regions[1]. Its results are that region's yields.
 *   LOOP(initial...)       Repeats regions[0], whose parameters start as the operands and go on as its yields.
 *   EXIT_IF(c, result...)  Stands directly in a loop's body. If c, the loop ends with these results.
 *   CALL(argument...)      Runs `callee`. Its results are the yields of the callee's body.
 *
 * Passes replace these five before any back end runs:
 *
 *   SEED(x, y, z)          The same three values, as independent variables.
 *   GRADIENT(v, x)         The derivatives of v by the three variables of the SEED whose first result is x.
 *   SERIES(v, x)           The coefficients of powers 1 to 15 of the change in x, a SEED's first result, and then
 *                          the degree. That is -1 unless v is a polynomial in x of degree 15 or less.
 *   SPAN(low, high)        A value that stands for every number in the range. Outside BOUNDS it is `low`.
 *   BOUNDS(v)              Bounds on v, as every SPAN that it depends on ranges. */
#ifndef IR_IR_H
#define IR_IR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef enum ir_type { IR_F32, IR_I32, IR_BOOL } ir_type;

typedef enum ir_op {
#define OP(name, ...) IR_##name,
#include "ir/ops.def"
} ir_op;

enum { IR_OP_COUNT = IR_BOUNDS + 1, IR_MAX_OPERANDS = 4 /* of an arithmetic opcode */ };

typedef struct ir_op_info {
    const char *name, *operands, *results;
    uint32_t cost;
    const char *glsl, *wgsl;
} ir_op_info;

extern const ir_op_info ir_ops[IR_OP_COUNT];

static inline bool ir_is_arithmetic(ir_op op) { return op < IR_CONST; }

/* Any value's bits. A Boolean is 0 or 1. */
typedef union ir_word {
    uint32_t u;
    int32_t i;
    float f;
} ir_word;

/* Where an instruction came from: `file` counts from 1 in the module's `files`, and 0 is unknown. */
typedef struct ir_loc {
    uint32_t file, line;
} ir_loc;

typedef struct ir_inst ir_inst;
typedef struct ir_func ir_func;
typedef struct ir_region ir_region;

typedef struct ir_value {
    ir_inst *def;      /* NULL for a region's parameter */
    ir_region *region; /* where it is defined */
    uint32_t id;       /* below its function's value_count: the key for side tables */
    ir_type type;
    ir_inst *merged; /* the builder's own */
} ir_value;

/* Mutable storage, private to one invocation of a kernel, and zero when that starts. A local variable is
 * used by one function alone, and is zero again at each call. Passes turn most variables into SSA values. */
typedef struct ir_var {
    uint32_t id; /* its place in the module's `vars` */
    ir_type type;
    uint32_t length;
    bool local;
    bool cleared; /* the code itself clears it before any use, so a back end need not */
    const char *name;
} ir_var;

typedef struct ir_table {
    uint32_t id; /* its place in the module's `tables` */
    ir_type type;
    uint32_t length;
    const ir_word *words;
} ir_table;

/* A buffer of words that the launch supplies, shared by all invocations. */
typedef struct ir_resource {
    uint32_t id; /* its place in the module's `resources`, and in a launch's */
    const char *name;
    bool stable; /* no kernel both loads and writes it, so a LOAD is a function of its index */
} ir_resource;

/* A named run of words in the uniform block, tightly packed. A Boolean is an integer, 0 or 1. */
typedef struct ir_uniform {
    const char *name;
    uint32_t offset, length;
    const ir_word *initial; /* NULL for zeros */
    const ir_word *fixed;   /* if set, the value is compiled in */
    bool indexed;           /* the source picks a part of it by a computed index */
} ir_uniform;

struct ir_inst {
    ir_inst *next;
    ir_op op;
    ir_loc loc;
    uint32_t arg_count, result_count;
    ir_value **args;
    ir_value *results;
    union {
        ir_word bits;
        ir_table *table;
        ir_var *var;
        ir_resource *resource;
        ir_func *callee;
        ir_region *regions[2];
    };
};

struct ir_region {
    ir_region *parent;
    ir_inst *owner; /* the IF or LOOP, or NULL for a function's body */
    ir_inst *first, *last;
    uint32_t param_count, yield_count;
    ir_value *params;
    ir_value **yields;
    uint32_t depth; /* 0 for a function's body */
    bool open;      /* the builder is inside it */
};

struct ir_func {
    uint32_t id; /* below the module's func_count: the key for side tables */
    const char *name;
    ir_region *body; /* its parameters and yields are the function's */
    uint32_t value_count;
    bool pure; /* its results depend on its arguments and the uniforms alone, and it changes nothing */
    bool rare; /* a kernel that does so little of a frame's work that compiling it soon matters more than its speed */
    bool hurried; /* one that does less still: it is compiled as under IR_QUICK */
};

typedef LIST(ir_func *) ir_func_list;

typedef enum ir_goal {
    IR_PORTABLE, /* kernels that need nothing from the host but their declared uniforms and resources */
    IR_QUICK,    /* the same, compiled as soon as can be */
    IR_TUNED,    /* the fastest kernels */
} ir_goal;

typedef struct ir_module {
    arena *arena;
    arena *home; /* the same, except while pass_begin_drafts() has put another there */
    ir_goal goal;
    /* The entry points. Each takes two integers, x and y, and returns nothing. No result may depend on the order in
     * which a launch's invocations run. */
    ir_func_list kernels;
    /* Kernels for the interpreter, to run once, in order, when uniforms have changed. Their one resource is the uniform
     * block itself, in which they fill in the words that no ir_uniform names. */
    ir_func_list prologues;
    LIST(ir_var *) vars;
    LIST(ir_table *) tables;
    LIST(ir_resource *) resources;
    LIST(ir_uniform *) uniforms;
    LIST(const char *) files;
    uint32_t func_count, uniform_words;
    /* May be NULL. Words an error as "file:line: error: message", and quotes the line from `source`. */
    void (*quote)(const struct ir_module *m, ir_loc loc, const char *message, zs_error *error);
    const void *source;
} ir_module;

#define IR_EACH(inst, region) for (ir_inst * (inst) = (region)->first; (inst); (inst) = (inst)->next)

static inline uint32_t ir_region_count(const ir_inst *inst) { return inst->op == IR_IF ? 2 : inst->op == IR_LOOP; }
static inline bool ir_uses_var(const ir_inst *inst) { return inst->op >= IR_GET && inst->op <= IR_CLEAR; }
static inline bool ir_is_op(const ir_value *v, ir_op op) { return v->def && v->def->op == op; }
static inline bool ir_is_const(const ir_value *v) { return ir_is_op(v, IR_CONST); }

ir_module *ir_module_new(arena *a);
ir_var *ir_add_var(ir_module *m, const char *name, ir_type type, uint32_t length, bool local);
ir_table *ir_add_table(ir_module *m, ir_type type, const ir_word *words, uint32_t length);

/* These three give the existing entry of that name, if there is one. */
ir_resource *ir_add_resource(ir_module *m, const char *name);
ir_uniform *ir_add_uniform(ir_module *m, const char *name, uint32_t length);
uint32_t ir_add_file(ir_module *m, const char *name);

/* NULL if there is none. */
ir_resource *ir_find_resource(const ir_module *m, const char *name);
ir_uniform *ir_find_uniform(const ir_module *m, const char *name);

/* Fills in an error at a place in the source, and returns false. */
bool ir_error_at(const ir_module *m, ir_loc loc, zs_status code, const char *message, zs_error *error);

/* Ends the job with such an error, which is the scene's fault. */
_Noreturn void ir_fail_at(const ir_module *m, ir_loc loc, const char *message);

/* The functions that `roots` reach, and they themselves, each after all that it calls. */
ir_func_list ir_reachable(const ir_module *m, ir_func *const *roots, size_t root_count);

/* Calls `visit` on each instruction of a region and of those nested in it, in order, an IF or LOOP before its body. */
void ir_walk(const ir_region *region, void (*visit)(ir_inst *inst, void *data), void *data);

/* The same from `first` to just before `end`, which is later in its region or NULL. */
void ir_walk_until(ir_inst *first, const ir_inst *end, void (*visit)(ir_inst *inst, void *data), void *data);

/* The first instruction, in that order, that passes a test or has an opcode. NULL if there is none. */
typedef bool ir_test(const ir_inst *inst, const void *data);
const ir_inst *ir_find(const ir_region *region, ir_test *test, const void *data);
const ir_inst *ir_find_op(const ir_region *region, ir_op op);

/* Whether an instruction, with all that is nested in it, is a function of its operands and changes nothing. */
bool ir_is_pure(const ir_inst *inst);
bool ir_region_is_pure(const ir_region *region);

/* The summed cost of a region's instructions, each counted once: a measure of code size. */
uint32_t ir_size(const ir_region *region);

/* eval.c: the value of an arithmetic opcode. */
ir_word ir_eval(ir_op op, const ir_word *args);

/* print.c: a function as text. */
void ir_print(text *out, const ir_func *func);

/* validate.c: NULL if the function keeps every rule above, else what it breaks. */
const char *ir_validate(const ir_module *m, const ir_func *func);

#endif
