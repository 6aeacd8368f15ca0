/* Finds faster ways to evaluate a distance field, from its code alone.
 *
 * A field that ends in a plain union is split into planes and other parts, each of which a mask can leave out. Within a
 * part, two kinds of costly code can be replaced by a range: a bounded term, such as noise, and a loop that takes the
 * union of many shapes, whose range in each cell of space is surveyed every frame. Interval arithmetic then gives a
 * cheap estimate, which often shows that the surface is far. Where it does not, the part runs, and its union loops take
 * only the trips that the cell lists. */
#ifndef SHORTCUT_SHORTCUT_H
#define SHORTCUT_SHORTCUT_H

#include "ir/ir.h"

/* The resources that hold cells and their lists. A list holds trips, in order, and ends with a zero. Two places in
 * the second are special: 0 stands for every trip, and 1 holds the empty list. Word 0 counts the words in use. */
#define SHORTCUT_CELLS "zsCells"
#define SHORTCUT_LISTS "zsLists"

/* In a mask, plane n is bit n and part n is bit SHORTCUT_FIRST_PART + n. */
enum { SHORTCUT_MOST_PLANES = 6, SHORTCUT_FIRST_PART = 8, SHORTCUT_MOST_PARTS = 16 };

static inline uint32_t shortcut_part_bit(uint32_t part) { return 1U << (SHORTCUT_FIRST_PART + part); }

/* The distance under a mask that leaves nothing. */
#define SHORTCUT_NOTHING 3e38F

/* A function is NULL where the field itself must serve. A `cell` is the place of a record of `cell_words` words, or 0
 * for anywhere. */
typedef struct shortcuts {
    uint32_t plane_count, part_count;
    uint32_t celled_parts, cell_words; /* the mask of those that need a cell */
    uint32_t glowing_parts;            /* the mask of those that a Surface's halo, its last three results, depends on */

    /* (x, y, z, mask, cell): the field's first result. */
    ir_func *distance;
    /* (x, y, z, mask, cell, enough, tolerance, ceiling): that, to within `tolerance`; or else a lower bound on it that
     * is more than `enough`, and a fair share of it. A constant in the union is left out if it is above `ceiling`. */
    ir_func *beyond;
    /* (x, y, z, mask, cell): all its results, if the nearest part is in the mask. */
    ir_func *whole;
    /* (x, y, z, n): plane n alone. */
    ir_func *plane;
    /* (cell, parent, low x, y, z, high x, y, z): fills in a cell from a larger one that holds it, and says whether
     * smaller cells would pay. */
    ir_func *survey;
} shortcuts;

/* `field` takes a point, and its first result is the distance. It sees the globals that `initialiser` leaves. If it
 * shares others with the functions `around`, it is one part with no shortcuts. No pass may have run on the module. */
shortcuts shortcuts_find(ir_module *m, ir_func *field, ir_func *initialiser, ir_func_list around);

#endif
