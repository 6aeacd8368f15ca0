/* Follows directives: conditions, definitions and includes. */
#include "front/preprocess.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/nearest.h"

typedef struct conditional {
    const token *directive;
    bool active, taken, has_else;
} conditional;

typedef struct open_file {
    struct open_file *includer;
    const source *source;
    const char *identity; /* the same for every path to one file */
    const token *at;
    int depth;
    LIST(conditional) conditionals;
} open_file;

typedef struct file_reader {
    token_stream stream;
    preprocessor *pp;
    open_file *file;
} file_reader;

static const char *identity_of(arena *a, const char *path) {
    char resolved[PATH_MAX];
    return arena_printf(a, "%s", realpath(path, resolved) ? resolved : path);
}

static void enter(file_reader *r, const source *s) {
    open_file *file = NEW(r->pp->arena, open_file);
    *file = (open_file){.includer = r->file, .source = s, .at = lex(r->pp->lexer, s).items};
    file->identity = s->ours ? s->name : identity_of(r->pp->arena, s->name);
    file->depth = r->file ? r->file->depth + 1 : 0;
    PUSH(r->pp->arena, r->pp->sources, s);
    r->file = file;
}

/* `name` in the folder of `path`. */
static const char *beside(arena *a, const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    return *name == '/' || !slash ? name : arena_printf(a, "%.*s/%s", (int)(slash - path), path, name);
}

static bool include_embedded(preprocessor *pp, const char *includer, const char *name) {
    for (; !strncmp(name, "../", 3); name += 3) {
        const char *slash = strrchr(includer, '/');
        includer = arena_printf(pp->arena, "%.*s", slash ? (int)(slash - includer) : 0, includer);
    }
    return preprocess_embedded(pp, beside(pp->arena, includer, name));
}

static bool include_library(preprocessor *pp, const char *name) {
    return preprocess_embedded(pp, arena_printf(pp->arena, "glsl/lib/%s", name));
}

static const source *read_if_there(preprocessor *pp, const char *path, place at) {
    source *s = source_read(pp->arena, path);
    if (!s && errno != ENOENT && errno != ENOTDIR) fail_at(pp->arena, at, "cannot read '%s': %m", path);
    if (!s) return NULL;
    spend_tokens(pp->lexer, 100 + s->length / 32, at); /* a file with few tokens takes time to read too */
    for (size_t i = 0; i < pp->files.count; i++)
        if (!strcmp(pp->files.items[i], path)) return s;
    PUSH(pp->arena, pp->files, s->name);
    return s;
}

/* Looks beside the present file if the name was in quotes, and then in the include folders. */
static const source *find_file(const file_reader *r, const char *name, bool quoted, place at) {
    preprocessor *pp = r->pp;
    if (pp->sealed) return NULL;
    const source *s = quoted ? read_if_there(pp, beside(pp->arena, r->file->source->name, name), at) : NULL;
    for (size_t i = 0; !s && i < pp->params->include_dir_count; i++)
        s = read_if_there(pp, arena_printf(pp->arena, "%s/%s", pp->params->include_dirs[i], name), at);
    return s;
}

_Noreturn static void fail_to_find(const preprocessor *pp, const char *name, place at) {
    if (pp->sealed) fail_at(pp->arena, at, "the code of an export cannot read files");
    nearest meant = {.typed = name};
    nearest_offer(&meant, "zeroset.glsl");
    fail_at(pp->arena, at, "cannot find '%s'%s", name,
            meant.best && meant.distance <= 2 ? " (is it <zeroset.glsl>?)" : "");
}

/* A guarded file may well include itself, so a cycle is only an error once it has not ended. */
static void include_source(file_reader *r, const source *s, place at) {
    preprocessor *pp = r->pp;
    const char *identity = identity_of(pp->arena, s->name);
    for (size_t i = 0; i < pp->once_only.count; i++)
        if (!strcmp(pp->once_only.items[i], identity)) return;
    if (r->file->depth < MAX_INCLUDE_DEPTH) {
        enter(r, s);
        return;
    }
    for (const open_file *f = r->file; f; f = f->includer)
        if (!strcmp(f->identity, identity))
            fail_at(pp->arena, at, "'%s' includes itself without end: give it '#pragma once'", s->name);
    fail_at(pp->arena, at, "includes nest deeper than the limit of %d", MAX_INCLUDE_DEPTH);
}

/* "name" or <name>, with Windows' backslashes turned. NULL if the tokens are neither. */
static const char *file_name(arena *a, const token *t, const token *end) {
    text name = {.arena = a};
    if (t < end && t->kind == TOKEN_STRING) text_append(&name, t->word->text + 1, strlen(t->word->text) - 2);
    else if (end - t >= 3 && is(t, "<") && is(end - 1, ">"))
        for (t++; t < end - 1; t++) text_printf(&name, "%s%s", t->spaced && name.length ? " " : "", t->word->text);
    for (char *c = name.chars; c && (c = strchr(c, '\\'));) *c = '/';
    return name.length ? name.chars : NULL;
}

static void include(file_reader *r, const token *directive, const token *end) {
    preprocessor *pp = r->pp;
    place at = place_of(directive);
    const char *name = file_name(pp->arena, directive + 1, end);
    if (!name) fail_at(pp->arena, at, "write #include \"file\" or #include <file>");
    bool quoted = directive[1].kind == TOKEN_STRING;
    if (quoted && directive->ours && include_embedded(pp, r->file->source->name, name)) return;
    if (!quoted && include_library(pp, name)) return;
    const source *s = directive->ours ? NULL : find_file(r, name, quoted, at);
    if (s) include_source(r, s, at);
    else if (!include_library(pp, name)) fail_to_find(pp, name, at);
}

static void load_table(const file_reader *r, const token *directive, const token *end) {
    preprocessor *pp = r->pp;
    place at = place_of(directive);
    const token *name = directive + 1;
    const char *file = name < end && name->kind == TOKEN_NAME ? file_name(pp->arena, name + 1, end) : NULL;
    if (!file) fail_at(pp->arena, at, "write #table name \"file.csv\"");
    const source *s = find_file(r, file, name[1].kind == TOKEN_STRING, at);
    if (!s) fail_to_find(pp, file, at);
    data_table table = table_from_csv(pp->arena, name->word->text, s);
    pp->table_cells += table.word_count;
    if (pp->table_cells > MAX_SCENE_CELLS)
        fail_at(pp->arena, at, "the tables have more cells in all than the limit of %d", MAX_SCENE_CELLS);
    PUSH(pp->arena, pp->tables, table);
    lex_into(pp->lexer, &pp->users, name, false, table.declarations);
    declare_table(pp->lexer, &pp->users, name, arena_printf(pp->arena, "%s_row", table.name), table.rows);
}

static conditional *innermost(const open_file *f) {
    return f->conditionals.count ? &f->conditionals.items[f->conditionals.count - 1] : NULL;
}

static bool is_active(const open_file *f) { return !innermost(f) || innermost(f)->active; }

static const token *name_after(arena *a, const token *directive, const token *end) {
    if (directive + 1 == end || directive[1].kind != TOKEN_NAME)
        fail_at(a, place_of(directive), "#%s needs a name", directive->word->text);
    return directive + 1;
}

static bool test(preprocessor *pp, const token *directive, const token *end) {
    if (is(directive, "else")) return true;
    if (is(directive, "if") || is(directive, "elif")) return condition_holds(pp, directive, end);
    return macro_is_defined(name_after(pp->arena, directive, end)) == is(directive, "ifdef");
}

static void follow_conditional(preprocessor *pp, open_file *f, const token *directive, const token *end) {
    const char *keyword = directive->word->text;
    if (*keyword == 'i') PUSH(pp->arena, f->conditionals, (conditional){directive, .taken = !is_active(f)});
    conditional *c = innermost(f);
    if (!c) fail_at(pp->arena, place_of(directive), "#%s has no #if", keyword);
    if (is(directive, "endif")) {
        f->conditionals.count--;
        return;
    }
    if (c->has_else) fail_at(pp->arena, place_of(directive), "#%s comes after #else", keyword);
    c->has_else = is(directive, "else");
    c->active = !c->taken && test(pp, directive, end);
    c->taken |= c->active;
}

/* `#line` is ignored with the rest, since messages count lines as an editor does. */
static void follow(file_reader *r, const token *directive, const token *end) {
    preprocessor *pp = r->pp;
    const char *keyword = directive->word->text;
    if (among(keyword, "if ifdef ifndef elif else endif")) follow_conditional(pp, r->file, directive, end);
    else if (!is_active(r->file)) return;
    else if (is(directive, "define")) macro_define(pp, name_after(pp->arena, directive, end), end, false);
    else if (is(directive, "undef")) macro_undefine(name_after(pp->arena, directive, end));
    else if (is(directive, "include")) include(r, directive, end);
    else if (is(directive, "table")) load_table(r, directive, end);
    else if (is(directive, "error")) fail_at(pp->arena, place_of(directive), "stopped by #error");
    else if (is(directive, "pragma") && is(directive + 1, "once")) PUSH(pp->arena, pp->once_only, r->file->identity);
    else if (!among(keyword, "pragma version extension line"))
        fail_at(pp->arena, place_of(directive), "unknown directive #%s", keyword);
}

static token next_token(token_stream *stream) {
    file_reader *r = (file_reader *)stream;
    for (;;) {
        open_file *f = r->file;
        const token *t = f->at;
        if (t->kind == TOKEN_END) {
            if (innermost(f)) fail_at(r->pp->arena, place_of(innermost(f)->directive), "this #if has no #endif");
            if (!f->includer) return *t;
            r->file = f->includer;
            continue;
        }
        f->at++;
        if (t->starts_line && is(t, "#")) {
            while (!f->at->starts_line) f->at++;
            if (t + 1 < f->at) follow(r, t + 1, f->at);
        } else if (is_active(f)) {
            return *t;
        }
    }
}

void preprocess(preprocessor *pp, const source *s) {
    file_reader r = {.stream = {next_token}, .pp = pp};
    enter(&r, s);
    macro_expand(pp, &r.stream, s->ours ? &pp->ours : &pp->users);
}

bool preprocess_embedded(preprocessor *pp, const char *path) {
    const embedded_file *file = embedded_find(path);
    if (!file) return false;
    for (size_t i = 0; i < pp->sources.count; i++)
        if (pp->sources.items[i]->text == file->bytes) return true;
    source *s = source_new(pp->arena, file->path, file->bytes, (size_t)(file->end - file->bytes));
    s->ours = true;
    s->library = pp->in_prelude || is_library_path(path);
    preprocess(pp, s);
    return true;
}

/* "NAME" or "NAME=VALUE". */
static void define_from_text(preprocessor *pp, const char *definition, bool ours) {
    size_t length = strcspn(definition, "=");
    const char *value = definition[length] ? definition + length + 1 : "1";
    const char *chars = arena_printf(pp->arena, "%.*s %s", (int)length, definition, value);
    source *s = source_new(pp->arena, "-D", chars, strlen(chars));
    s->ours = ours;
    token_list tokens = lex(pp->lexer, s);
    const token *name = tokens.items;
    if (!length || name->kind != TOKEN_NAME || strcspn(definition, "=(") != strlen(name->word->text))
        arena_fail(pp->arena, ZS_ERROR_USAGE, "cannot define '%s': write NAME or NAME=VALUE", definition);
    macro_define(pp, name, name + tokens.count - 1, true);
}

void preprocess_begin(preprocessor *pp) {
    static const char *const standard[] = {"GL_ES",      "GL_FRAGMENT_PRECISION_HIGH",  "__VERSION__=300",
                                           "__FILE__=0", "GL_OES_standard_derivatives", "HW_PERFORMANCE",
                                           "ZEROSET"};
    for (size_t i = 0; i < COUNT_OF(standard); i++) define_from_text(pp, standard[i], false);
    for (size_t i = 0; i < pp->params->define_count; i++) {
        define_from_text(pp, pp->params->defines[i], false);
        if (!strncmp(pp->params->defines[i], "ZS_", 3)) define_from_text(pp, pp->params->defines[i], true);
    }
    pp->in_prelude = true;
    preprocess_embedded(pp, "glsl/front/prelude.glsl");
    preprocess_embedded(pp, "glsl/texture/sampler.glsl");
    pp->in_prelude = false;
}
