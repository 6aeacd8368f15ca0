/* Reads a command's words by its tables of options, and ends the program when something is wrong. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { MOST_OPTIONS = 128 };

static const command *current;
static const option *known[MOST_OPTIONS];
static bool given[MOST_OPTIONS];
static size_t known_count;

PRINTF_LIKE(1, 0) static void complain(const char *format, va_list args) {
    fputs("zeroset: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
}

_Noreturn static void leave(int status) {
    zs_device_close(request.device);
    exit(status);
}

void usage_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    complain(format, args);
    va_end(args);
    fprintf(stderr, "See 'zeroset %s%s--help'.\n", current ? current->name : "", current ? " " : "");
    leave(EXIT_USAGE);
}

void failure(const char *format, ...) {
    va_list args;
    va_start(args, format);
    complain(format, args);
    va_end(args);
    leave(EXIT_FAILURE);
}

void fail(const zs_error *error) {
    if (error->code == ZS_ERROR_USAGE) usage_error("%s", error->message);
    if (!strstr(error->message, ": error: ")) failure("%s", error->message);
    fprintf(stderr, "%s\n", error->message); /* editors look for FILE:LINE at the start of a line */
    leave(EXIT_FAILURE);
}

void bad_value(const option *o, const char *text, const char *expected) {
    usage_error("%s takes %s, not '%s'", o->name, expected, text);
}

const char *suggestion(const char *typed, const char *const *names, size_t count) {
    static char phrase[256];
    const char *nearest = zs_nearest_name(typed, names, count);
    if (!nearest) return "";
    snprintf(phrase, sizeof phrase, " (did you mean '%s'?)", nearest);
    return phrase;
}

static bool is_called(const option *o, const char *name) {
    return strcmp(o->name, name) == 0 || (o->alias && strcmp(o->alias, name) == 0);
}

bool option_given(const char *name) {
    for (size_t i = 0; i < known_count; i++)
        if (given[i] && is_called(known[i], name)) return true;
    return false;
}

const option *geometry_option_given(void) {
    EACH_GROUP (g, current)
        EACH_OPTION (o, g)
            if (g->needs_geometry && option_given(o->name)) return o;
    return NULL;
}

static size_t list_options(const command *c, const option **list) {
    size_t count = 0;
    EACH_GROUP (g, c)
        EACH_OPTION (o, g)
            if (count < MOST_OPTIONS) list[count++] = o;
    return count;
}

_Noreturn static void unknown_option(const char *name) {
    EACH_COMMAND (c) {
        const option *others[MOST_OPTIONS];
        for (size_t i = list_options(c, others); i-- > 0;)
            if (is_called(others[i], name))
                usage_error("%s does not apply to '%s'; it is an option of '%s'", name, current->name, c->name);
    }
    /* Dashes, and names of one letter, would make any two options look alike. */
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (size_t i = 0; i < known_count; i++) {
        const char *long_name = known[i]->alias ? known[i]->alias : known[i]->name;
        if (long_name[1] == '-') names[count++] = long_name + 2;
    }
    const char *meant = zs_nearest_name(name + strspn(name, "-"), names, count);
    if (meant) usage_error("unknown option '%s' (did you mean '--%s'?)", name, meant);
    usage_error("unknown option '%s'", name);
}

/* Takes "--size 8x8", "--size=8x8", "-D N" and "-DN". Returns whether it used the next word. */
static bool parse_option(const char *word, const char *next) {
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    const char *attached = word[length] ? word + length + is_long : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    for (size_t i = 0; i < known_count; i++) {
        const option *o = known[i];
        if (!is_called(o, name)) continue;
        if (!o->value && attached) usage_error("%s takes no value", name);
        if (o->value && !attached && !next) usage_error("%s needs a value: %s %s", name, name, o->value);
        given[i] = true;
        o->parse(o, attached ? attached : next);
        return o->value && !attached;
    }
    unknown_option(is_long ? name : word);
}

int parse_options(const command *c, char **words, int count) {
    current = c;
    known_count = list_options(c, known);
    int operands = 0;
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        char *word = words[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            words[operands++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(c);
            leave(EXIT_SUCCESS);
        } else {
            i += parse_option(word, i + 1 < count ? words[i + 1] : NULL);
        }
    }
    if (option_given("--equation")) {
        if (operands) usage_error("--equation takes the place of the file, so '%s' is one word too many", words[0]);
        words[operands++] = "equation"; /* outputs are named after it */
    }
    if (operands < c->fewest_operands) usage_error("'%s' needs %s", c->name, c->operands);
    if (operands > c->most_operands)
        usage_error("'%s' is one word too many for 'zeroset %s %s'", words[c->most_operands], c->name, c->operands);
    words[operands] = NULL;
    return operands;
}
