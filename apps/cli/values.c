/* Reads the values of options. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

int read_numbers(const char *text, char separator, double *numbers, int most) {
    for (int count = 0; count < most;) {
        /* Cut out first, since strtod() would read "0x10" as one number. */
        char word[64], *end;
        size_t length = (size_t)(strchrnul(text, separator) - text);
        if (length >= sizeof word) break;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        numbers[count] = strtod(word, &end);
        if (end == word || end[strspn(end, " ")] || !isfinite((float)numbers[count++])) break;
        if (!text[length]) return count;
        text += length + 1;
    }
    return 0;
}

int read_whole_numbers(const char *text, char separator, int *numbers, int most) {
    double values[8];
    int count = read_numbers(text, separator, values, most);
    for (int i = 0; i < count; i++) {
        if (values[i] != floor(values[i]) || fabs(values[i]) >= INT_MAX) return 0;
        numbers[i] = (int)values[i];
    }
    return count;
}

bool read_color(const char *text, double rgb[3]) {
    static const char *const names[][2] = {
        {"black", "#000"},   {"white", "#fff"},     {"gray", "#808080"}, {"grey", "#808080"},   {"red", "#f00"},
        {"lime", "#0f0"},    {"green", "#008000"},  {"blue", "#00f"},    {"yellow", "#ff0"},    {"cyan", "#0ff"},
        {"magenta", "#f0f"}, {"orange", "#ffa500"}, {"navy", "#000080"}, {"silver", "#c0c0c0"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(text, names[i][0]) == 0) text = names[i][1];
    if (*text++ != '#') return false;
    size_t length = strlen(text);
    if ((length != 3 && length != 6) || strspn(text, "0123456789abcdefABCDEF") != length) return false;
    unsigned long digits = strtoul(text, NULL, 16), base = length == 3 ? 16 : 256;
    for (int i = 2; i >= 0; i--, digits /= base) rgb[i] = (double)(digits % base) / (double)(base - 1);
    return true;
}

int choice_place(const option *o, const char *text, const char *choices) {
    char copy[256], *rest = copy;
    const char *names[32];
    size_t count = 0;
    snprintf(copy, sizeof copy, "%s", choices);
    for (; rest && count < COUNT_OF(names); count++) {
        names[count] = strsep(&rest, "|");
        if (strcasecmp(names[count], text) == 0) return (int)count;
    }
    usage_error("%s takes %s, not '%s'%s", o->name, choices, text, suggestion(text, names, count));
}

static double number_in_range(const option *o, const char *text, bool whole) {
    double value;
    if (read_numbers(text, ',', &value, 1) && value >= o->min && value <= o->max && (!whole || value == floor(value)))
        return value;
    char expected[128];
    snprintf(expected, sizeof expected, "a %snumber from %.10g to %.10g", whole ? "whole " : "", o->min, o->max);
    bad_value(o, text, expected);
}

void parse_switch(const option *o, const char *text __attribute__((unused))) { *(bool *)o->target = true; }
void parse_text(const option *o, const char *text) { *(const char **)o->target = text; }
void parse_int(const option *o, const char *text) { *(int *)o->target = (int)number_in_range(o, text, true); }
void parse_float(const option *o, const char *text) { *(float *)o->target = (float)number_in_range(o, text, false); }
void parse_double(const option *o, const char *text) { *(double *)o->target = number_in_range(o, text, false); }
void parse_choice(const option *o, const char *text) { *(int *)o->target = choice_place(o, text, o->value); }

void parse_point(const option *o, const char *text) {
    double point[3];
    if (read_numbers(text, ',', point, 3) != 3) bad_value(o, text, "three numbers, such as 3,2,5");
    for (int i = 0; i < 3; i++) ((float *)o->target)[i] = (float)point[i];
}

void parse_frames(const option *o, const char *text) {
    int n[3] = {0, 0, 1}, count = read_whole_numbers(text, ':', n, 3);
    if (count == 1) n[1] = n[0];
    if (!count || n[0] < 0 || n[1] < n[0] || n[2] < 1)
        bad_value(o, text, "FIRST:LAST or FIRST:LAST:STEP, counting upward from 0");
    *(zs_range *)o->target = (zs_range){.first = n[0], .count = (n[1] - n[0]) / n[2] + 1, .step = n[2]};
}

void parse_list(const option *o, const char *text) {
    text_list *list = o->target;
    const char **items = reallocarray(list->items, list->count + 1, sizeof *items);
    if (!items) failure("out of memory");
    items[list->count++] = text;
    list->items = items;
}
