/* Wavefront OBJ, with each vertex's colour after its position. It spells its own numbers: printf() would take most of
 * the time, and its decimal mark is the locale's. */
#include "mesh/write.h"

enum { COLOR_DECIMALS = 4, NORMAL_DECIMALS = 5, LONGEST_LINE = 256 };

/* `units` over 10 to the power of `decimals`. */
static inline char *spell(char *to, long long units, int decimals) {
    if (units < 0) *to++ = '-';
    unsigned long long rest = (unsigned long long)llabs(units);
    for (; decimals && rest % 10 == 0; decimals--) rest /= 10;
    char reversed[32];
    int count = 0;
    for (; rest || count <= decimals; rest /= 10) reversed[count++] = (char)('0' + rest % 10);
    while (count--) {
        *to++ = reversed[count];
        if (count == decimals && decimals) *to++ = '.';
    }
    return to;
}

static char *spell_point(char *to, point p, int decimals, double units) {
    for (int i = 0; i < 3; i++) to = spell(stpcpy(to, " "), llrint(p.at[i] * units), decimals);
    return to;
}

static void put_line(writer *w, char *line, char *end) {
    *end++ = '\n';
    writer_put(w, line, (size_t)(end - line));
}

void write_obj(writer *w) {
    const zs_mesh *mesh = w->mesh;
    shading s = writer_shade(w);
    fputs("# Made by zeroset\n", w->stream);
    char line[LONGEST_LINE];

    /* As fine as floats are at the farthest vertex, which keeps all the vertices apart. */
    const int decimals = (int)fmax(ceil(log10(0x1p25 / w->reach)), 0);
    const double units = pow(10, decimals), color_units = pow(10, COLOR_DECIMALS),
                 normal_units = pow(10, NORMAL_DECIMALS);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        char *end = spell_point(stpcpy(line, "v"), writer_position(w, mesh->vertices[i].position), decimals, units);
        /* Rounded up, since some readers round down. */
        for (int k = 0; mesh->colors && k < 3; k++)
            end =
                spell(stpcpy(end, " "), (mesh->colors[4 * i + k] * (long long)color_units + 254) / 255, COLOR_DECIMALS);
        put_line(w, line, end);
    }
    for (const shaded *v = s.vertices; v < s.vertices + s.count; v++)
        put_line(w, line, spell_point(stpcpy(line, "vn"), v->normal, NORMAL_DECIMALS, normal_units));
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        char *end = stpcpy(line, "f");
        for (size_t k = i; k < i + 3; k++) {
            end = spell(stpcpy(end, " "), mesh->indices[k] + 1LL, 0);
            end = spell(stpcpy(end, "//"), s.indices[k] + 1LL, 0);
        }
        put_line(w, line, end);
    }
}
