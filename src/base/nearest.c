/* Finding the name that a mistyped one was meant to be. */
#include "base/nearest.h"

#include <ctype.h>
#include <string.h>

#include "base/arena.h"

enum { LONGEST = 64 }; /* longer names are compared by their beginnings */

/* Levenshtein's distance, blind to case. */
static size_t edit_distance(const char *from, const char *to) {
    size_t row[LONGEST + 1], from_length = strnlen(from, LONGEST), to_length = strnlen(to, LONGEST);
    for (size_t j = 0; j <= to_length; j++) row[j] = j;
    for (size_t i = 0; i < from_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < to_length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
        }
    }
    return row[to_length];
}

void nearest_offer(nearest *n, const char *known) {
    size_t distance = edit_distance(n->typed, known);
    if (distance > (strlen(known) + 1) / 2 || (n->best && distance >= n->distance)) return;
    n->best = known;
    n->distance = distance;
}
