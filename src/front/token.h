/* Tokens, on which all source preparation works. */
#ifndef FRONT_TOKEN_H
#define FRONT_TOKEN_H

#include <string.h>

#include "front/source.h"

/* A spelling, stored once, with all that is known about it. */
typedef struct word {
    struct word *next; /* in its bucket */
    const char *text;
    struct macro *macros[2];  /* the scene's, and ours */
    struct decl *library;     /* the library's declarations of it */
    struct word *replacement; /* `zs_` and this word, if the library declares that */
    bool users;               /* the scene declares it globally */
    bool hides_macro;         /* the scene declares it anywhere, so our macro is not for the scene */
    bool counted;             /* among the different numbers */
    bool has_value;           /* it names a constant integer */
    int32_t value;
    uint32_t weight; /* of a struct: at least how many numbers it holds */
    uint32_t depth;  /* of a struct: how many structs and arrays lie around its innermost number */
    bool needed;     /* the library's declarations of it are compiled */
} word;

typedef enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL, TOKEN_STRAY } token_kind;

typedef struct token {
    word *word;
    const source *source;
    uint32_t line;
    token_kind kind : 8;
    bool starts_line : 1, spaced : 1;
    bool ours : 1;    /* we wrote it, so the scene's macros and names do not apply to it */
    bool painted : 1; /* a macro's name met inside that macro, which never expands */
    bool member : 1;  /* the name of a struct's member */
} token;

typedef LIST(token) token_list;

typedef struct lexer {
    arena *arena;
    word **buckets;
    size_t bucket_count, word_count, token_count;
} lexer;

word *intern(lexer *l, const char *chars, size_t length);

/* Counts tokens against MAX_TOKENS. */
void spend_tokens(lexer *l, size_t count, place at);

/* A file's tokens, and then one of kind TOKEN_END. */
token_list lex(lexer *l, const source *s);

/* Appends the tokens of some text, as if they stood where `like` does. */
void lex_into(lexer *l, token_list *out, const token *like, bool ours, const char *chars);

static inline place place_of(const token *t) { return (place){t->source, t->line}; }
static inline bool is(const token *t, const char *spelling) {
    return t->word->text[0] == spelling[0] && !strcmp(t->word->text, spelling);
}

/* Whether `spelling` is in a list of words that spaces divide. */
bool among(const char *spelling, const char *list);

static inline bool opens(const token *t) { return is(t, "(") || is(t, "[") || is(t, "{"); }
static inline bool closes(const token *t) { return is(t, ")") || is(t, "]") || is(t, "}"); }

void append_tokens(arena *a, token_list *out, const token *first, const token *end);

#endif
