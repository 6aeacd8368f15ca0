/* Splits text into tokens. It refuses little, since any bytes may stand in a skipped `#if`. */
#include <ctype.h>

#include "base/digest.h"
#include "front/token.h"

enum { FIRST_BUCKETS = 1 << 12 };

static word **bucket_of(const lexer *l, const char *chars, size_t length) {
    return &l->buckets[digest_bytes(DIGEST_START, chars, length) & (l->bucket_count - 1)];
}

static void add_buckets(lexer *l) {
    lexer old = *l;
    l->bucket_count = MAX(4 * old.bucket_count, FIRST_BUCKETS);
    l->buckets = NEW_ARRAY(l->arena, word *, l->bucket_count);
    for (size_t i = 0; i < old.bucket_count; i++)
        for (word *w = old.buckets[i], *next = NULL; w; w = next) {
            word **bucket = bucket_of(l, w->text, strlen(w->text));
            next = w->next;
            w->next = *bucket;
            *bucket = w;
        }
}

word *intern(lexer *l, const char *chars, size_t length) {
    if (l->word_count == l->bucket_count) add_buckets(l);
    length = strnlen(chars, length);
    word **bucket = bucket_of(l, chars, length);
    for (word *w = *bucket; w; w = w->next)
        if (!strncmp(w->text, chars, length) && !w->text[length]) return w;
    word *w = NEW(l->arena, word);
    w->text = memcpy(NEW_ARRAY(l->arena, char, length + 1), chars, length);
    w->next = *bucket;
    l->word_count++;
    return *bucket = w;
}

void spend_tokens(lexer *l, size_t count, place at) {
    l->token_count += count;
    if (l->token_count > MAX_TOKENS)
        fail_at(l->arena, at, "with its includes and macros, the scene grows past the limit of %d tokens", MAX_TOKENS);
}

bool among(const char *spelling, const char *list) {
    size_t length = strlen(spelling);
    for (const char *c = list; length && (c = strstr(c, spelling)); c += length)
        if ((c == list || c[-1] == ' ') && (!c[length] || c[length] == ' ')) return true;
    return false;
}

void append_tokens(arena *a, token_list *out, const token *first, const token *end) {
    for (; first < end; first++) PUSH(a, *out, *first);
}

/* Text whose lines end in '\n' and whose continued lines are joined. `breaks` holds where each original line ended. */
typedef struct scanner {
    const char *at, *end;
    LIST(const char *) breaks;
    uint32_t breaks_passed;
} scanner;

static size_t line_ending(const char *c) { return *c == '\r' ? 1 + (c[1] == '\n') : *c == '\n'; }

static scanner join_lines(arena *a, const char *chars, size_t length) {
    char *out = NEW_ARRAY(a, char, length + 4);
    scanner s = {.at = out};
    for (const char *c = chars; c < chars + length;) {
        bool continued = *c == '\\';
        size_t ending = line_ending(c + continued);
        if (!ending) {
            *out++ = *c++;
            continue;
        }
        if (!continued) *out++ = '\n';
        PUSH(a, s.breaks, out);
        c += continued + ending;
    }
    s.end = out;
    return s;
}

static uint32_t current_line(scanner *s) {
    while (s->breaks_passed < s->breaks.count && s->breaks.items[s->breaks_passed] <= s->at) s->breaks_passed++;
    return s->breaks_passed + 1;
}

/* Besides ASCII's spaces, those that come with text copied from a page: no-break, zero-width, the byte-order mark. */
static size_t space_length(const char *c) {
    static const char *const wide[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF", "\xE3\x80\x80"};
    if (!(*c & 0x80)) return isspace(*c) || *c == '\x1A';
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (!strncmp(c, wide[i], strlen(wide[i]))) return strlen(wide[i]);
    return 0;
}

static void skip_space(arena *a, scanner *s, token *next) {
    for (;; next->spaced = true) {
        size_t left = (size_t)(s->end - s->at);
        if (s->at[0] == '/' && s->at[1] == '/') {
            const char *end = memchr(s->at, '\n', left);
            s->at = end ? end : s->end;
        } else if (s->at[0] == '/' && s->at[1] == '*') {
            const char *end = memmem(s->at + 2, left - 2, "*/", 2);
            if (!end) fail_at(a, (place){next->source, current_line(s)}, "this comment is never closed");
            s->at = end + 2;
        } else if (space_length(s->at)) {
            next->starts_line |= *s->at == '\n';
            s->at += space_length(s->at);
        } else {
            return;
        }
    }
}

static bool is_name_char(char c) { return !(c & 0x80) && (isalnum(c) || c == '_'); }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static size_t number_length(const char *c) {
    bool hexadecimal = c[1] == 'x' || c[1] == 'X';
    size_t n = 1;
    while (is_name_char(c[n]) || c[n] == '.' ||
           (!hexadecimal && (c[n] == '+' || c[n] == '-') && (c[n - 1] == 'e' || c[n - 1] == 'E')))
        n++;
    return n;
}

static size_t symbol_length(const char *c) {
    if ((c[0] == '<' || c[0] == '>') && c[1] == c[0] && c[2] == '=') return 3;
    if (c[1] == c[0] && strchr("+-<>&|^#", c[0])) return 2;
    return c[1] == '=' && strchr("+-*/%<>=!&|^", c[0]) ? 2 : 1;
}

static token_kind measure(const char *c, size_t *length) {
    *length = 1;
    if (is_digit(c[0]) || (c[0] == '.' && is_digit(c[1]))) {
        *length = number_length(c);
        return TOKEN_NUMBER;
    }
    if (is_name_char(*c)) {
        while (is_name_char(c[*length])) ++*length;
        return TOKEN_NAME;
    }
    if (*c == '"' && c[1 + strcspn(c + 1, "\"\n")] == '"') {
        *length = 2 + strcspn(c + 1, "\"");
        return TOKEN_STRING;
    }
    if (*c && strchr("+-*/%<>=!&|^#~?:;,.()[]{}", *c)) {
        *length = symbol_length(c);
        return TOKEN_SYMBOL;
    }
    while ((c[*length] & 0xC0) == 0x80) ++*length;
    return TOKEN_STRAY;
}

static token_list scan(lexer *l, const source *file, const char *chars, size_t length) {
    scanner s = join_lines(l->arena, chars, length);
    token_list tokens = {0};
    for (;;) {
        token t = {.source = file, .ours = file->ours, .starts_line = !tokens.count};
        skip_space(l->arena, &s, &t);
        t.line = current_line(&s);
        size_t size = 0;
        if (s.at < s.end) t.kind = measure(s.at, &size);
        else t.starts_line = true;
        if (size > MAX_NAME_LENGTH && t.kind != TOKEN_STRING)
            fail_at(l->arena, place_of(&t), "a name or number is longer than the limit of %d", MAX_NAME_LENGTH);
        t.word = intern(l, s.at, size);
        s.at += size;
        spend_tokens(l, 1, place_of(&t));
        PUSH(l->arena, tokens, t);
        if (t.kind == TOKEN_END) return tokens;
    }
}

token_list lex(lexer *l, const source *s) {
    source_check_encoding(l->arena, s);
    return scan(l, s, s->text, s->length);
}

void lex_into(lexer *l, token_list *out, const token *like, bool ours, const char *chars) {
    token_list tokens = scan(l, like->source, chars, strlen(chars));
    for (token *t = tokens.items; t->kind != TOKEN_END; t++) {
        t->line = like->line;
        t->ours = ours;
        t->starts_line = false;
        PUSH(l->arena, *out, *t);
    }
}
