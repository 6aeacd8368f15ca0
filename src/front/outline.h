/* Finds declarations in preprocessed tokens. It understands only their outline, and leaves mistakes for glslang to
 * report. The tokens end with TOKEN_END, and their brackets match. */
#ifndef FRONT_OUTLINE_H
#define FRONT_OUTLINE_H

#include "front/token.h"

/* `name[size] = value`. The size and the value may be absent. */
typedef struct declarator {
    token *name, *after_size, *end;
} declarator;

typedef LIST(declarator) declarator_list;

typedef enum passing { PASS_IN = 1, PASS_OUT = 2, PASS_INOUT = 3 } passing;
typedef LIST(passing) passing_list;

/* The qualifiers stand before `type`, and `end` is the comma or bracket that follows. */
typedef struct param_span {
    token *first, *type, *end;
} param_span;

typedef enum decl_kind { DECL_OTHER, DECL_VARIABLES, DECL_BLOCK, DECL_PROTOTYPE, DECL_FUNCTION } decl_kind;

/* A declaration outside any function. */
typedef struct decl {
    decl_kind kind;
    token *first, *type, *end; /* the qualifiers stand before `type` */
    token *name;               /* of a function, or of a struct that it defines */
    declarator_list variables; /* with a block's members */
    token *body;               /* the end of a function's head */
    passing_list params;
    LIST(param_span) param_spans;
    const char *key;      /* a function's name and parameter types */
    struct decl *sibling; /* the library's next declaration of the same name */
    bool kept;
    size_t assembled_line; /* where it starts in glslang's input */
} decl;

typedef LIST(decl) decl_list;

/* Ends the list with TOKEN_END. Fails on a stray character, a bracket without its partner, or too deep a nest. */
void outline_check(lexer *l, token_list *tokens);

/* Also marks the names of struct members. */
decl_list outline(arena *a, token_list tokens);

/* The token after the bracket that closes the one at `t`. */
token *skip_brackets(token *t);

/* The token after the type at `t`, or NULL if no type can start there. */
token *skip_type(token *t);

/* Reads declarators between commas, and returns the token after the last. */
token *read_declarators(arena *a, token *t, declarator_list *out);

bool has_qualifier(const decl *d, const char *qualifiers);

#endif
