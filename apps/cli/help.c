/* The commands' tables as --help. */
#include <string.h>

#include "cli.h"

enum { LINE_WIDTH = 100, HELP_COLUMN = 26 };

const char tagline[] = "a ray-marching renderer for signed distance fields";

/* Continues a line that is at `indent`. */
static void print_wrapped(const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

void print_overview(FILE *to) {
    fprintf(to, "zeroset: %s\n\nUsage: zeroset COMMAND [OPTIONS]\n\n", tagline);
    EACH_COMMAND (c) fprintf(to, "  %-7s%-11s%s\n", c->name, c->operands, c->summary);
    fprintf(to, "\n'zeroset COMMAND --help' lists a command's options, and 'zeroset --version' gives the version.\n"
                "To start: zeroset new sphere && zeroset render sphere.glsl\n");
}

static void print_option(const option *o) {
    int column =
        printf("  %s%s%s %s", o->name, o->alias ? ", " : "", o->alias ? o->alias : "", o->value ? o->value : "");
    if (column > HELP_COLUMN - 2) printf("\n%*s", HELP_COLUMN, "");
    else printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(o->help, HELP_COLUMN);
}

void print_help(const command *c) {
    printf("Usage: zeroset %s %s [OPTIONS]\n\n%s.\n", c->name, c->operands, c->summary);
    if (c->details) print_wrapped(c->details, 0);
    EACH_GROUP (g, c) {
        printf("\n%s:\n", g->title);
        EACH_OPTION (o, g) print_option(o);
    }
    if (c->examples) puts("\nExamples:");
    for (const char *line = c->examples; line && *line; line = strchr(line, '\n') + 1)
        printf("  %.*s\n", (int)strcspn(line, "\n"), line);
}
