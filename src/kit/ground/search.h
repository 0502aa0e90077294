/* Shortest ways over a grid. Every answer follows from the grid alone: what is cached changes only
 * how soon it comes, so none of this is saved. Lengths are in tiles, whose middles are whole. */
#ifndef KEEL_KIT_GROUND_SEARCH_H
#define KEEL_KIT_GROUND_SEARCH_H

#include <keel/base.h>

enum { KEEL_NO_CELL = -1 };

/* What a cell holds. With none of these, it can be walked on. */
enum { KEEL_CELL_BARRED = 1, KEEL_CELL_OPAQUE = 2, KEEL_CELL_OCCUPIED = 4 };

typedef struct keel_grid {
    int columns, rows;
    uint8_t *flags;
    struct keel_searches *searches; /* Made when it is first needed. */
} keel_grid;

static inline uint8_t keel_grid_flags(const keel_grid *grid, int column, int row) {
    bool inside = column >= 0 && row >= 0 && column < grid->columns && row < grid->rows;
    return inside ? grid->flags[row * grid->columns + column] : KEEL_CELL_BARRED;
}

/* After `flags` have changed, and at the end. */
void keel_grid_forget(keel_grid *grid);

bool keel_grid_connects(keel_grid *grid, int cell, int other);

/* Writes the first cells after `from` of a shortest way to `goal`, which it must be connected to.
 * Returns how many; 0 if it is there, or the way is longer than `longest`. */
size_t keel_grid_search(keel_grid *grid, int from, int goal, float longest, int *cells,
                        size_t capacity);

/* Whether a square that reaches `radius` each way can slide between two points and touch no cell
 * with any of these flags. */
bool keel_grid_is_clear(const keel_grid *grid, keel_vec2 from, keel_vec2 to, float radius,
                        unsigned flags);

#endif
