/* A search spreads out from its goal, so that all who go there share it. It stops as soon as it has
 * reached whoever asked, and goes on from there for the next. */
#include "kit/ground/search.h"

#include "kit/ground/map.h"

#include <math.h>

enum { STRAIGHT = 70, DIAGONAL = 99, MOST_CACHED_CELLS = 1 << 23, MOST_FIELDS = 4096 };

/* A mark is a cell's cost, whether that is final, and the way on from it. 0 is not reached. */
enum { WAY_BITS = 7, SETTLED = 8, REACHED = 16, COST_SHIFT = 5 };

typedef struct {
    int goal;
    bool used; /* Since the hand last passed. */
    uint32_t *marks;
    KEEL_ARRAY(int) touched;
    KEEL_ARRAY(uint64_t) frontier; /* A heap of costs, each above its cell. */
} field;

typedef struct keel_searches {
    int *regions;       /* For each cell: equal where there is a way between; 0 if it is shut. */
    uint16_t *field_of; /* For each cell: 1 more than the index of the field that leads to it. */
    KEEL_ARRAY(field) fields;
    size_t hand;
} keel_searches;

static size_t cell_count(const keel_grid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

void keel_grid_forget(keel_grid *grid) {
    keel_searches *searches = grid->searches;
    if (!searches) return;
    for (size_t i = 0; i < searches->fields.count; i++) {
        free(searches->fields.items[i].marks);
        KEEL_ARRAY_FREE(searches->fields.items[i].touched);
        KEEL_ARRAY_FREE(searches->fields.items[i].frontier);
    }
    KEEL_ARRAY_FREE(searches->fields);
    free(searches->regions);
    free(searches->field_of);
    free(searches);
    grid->searches = NULL;
}

/* The cell one step away. A diagonal step needs both cells beside it, or it would cut a corner. */
static int step(const keel_grid *grid, int cell, unsigned way) {
    int column = cell % grid->columns, row = cell / grid->columns;
    int east = keel_step_east(way), south = keel_step_south(way);
    bool shut = keel_grid_flags(grid, column + east, row + south) ||
                (way % 2 && (keel_grid_flags(grid, column + east, row) ||
                             keel_grid_flags(grid, column, row + south)));
    return shut ? KEEL_NO_CELL : cell + south * grid->columns + east;
}

static int *find_regions(const keel_grid *grid) {
    int *regions = keel_alloc(cell_count(grid), sizeof *regions);
    int *stack = keel_alloc(cell_count(grid), sizeof *stack);
    for (int first = 0; first < (int)cell_count(grid); first++) {
        if (grid->flags[first] || regions[first]) continue;
        regions[first] = first + 1;
        stack[0] = first;
        for (size_t count = 1; count;) {
            int cell = stack[--count];
            for (unsigned way = 0; way < KEEL_COMPASS_POINTS; way += 2) {
                int next = step(grid, cell, way);
                if (next == KEEL_NO_CELL || regions[next]) continue;
                regions[next] = first + 1;
                stack[count++] = next;
            }
        }
    }
    free(stack);
    return regions;
}

static keel_searches *searches_of(keel_grid *grid) {
    if (grid->searches) return grid->searches;
    grid->searches = keel_alloc(1, sizeof *grid->searches);
    grid->searches->regions = find_regions(grid);
    grid->searches->field_of = keel_alloc(cell_count(grid), sizeof(uint16_t));
    return grid->searches;
}

bool keel_grid_connects(keel_grid *grid, int cell, int other) {
    const int *regions = searches_of(grid)->regions;
    return regions[cell] && regions[cell] == regions[other];
}

static void push(field *f, uint64_t entry) {
    KEEL_PUSH(f->frontier, entry);
    uint64_t *heap = f->frontier.items;
    size_t at = f->frontier.count - 1;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static int pop(field *f) {
    uint64_t *heap = f->frontier.items, first = heap[0], last = heap[--f->frontier.count];
    size_t at = 0;
    for (size_t child = 1; child < f->frontier.count; at = child, child = 2 * at + 1) {
        child += child + 1 < f->frontier.count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int)(first & UINT32_MAX);
}

static void reach(field *f, int cell, uint32_t cost, unsigned way_on) {
    uint32_t mark = f->marks[cell];
    if (mark && mark >> COST_SHIFT <= cost) return;
    if (!mark) KEEL_PUSH(f->touched, cell);
    f->marks[cell] = cost << COST_SHIFT | REACHED | way_on;
    push(f, (uint64_t)cost << 32 | (uint32_t)cell);
}

/* A new one while there is room, and then one that has not been asked for lately. */
static field *spare_field(const keel_grid *grid, keel_searches *searches) {
    if (searches->fields.count <
        KEEL_MIN(MOST_FIELDS, MOST_CACHED_CELLS / (cell_count(grid) + 1))) {
        KEEL_PUSH(searches->fields,
                  (field){.marks = keel_alloc(cell_count(grid), sizeof(uint32_t))});
        return &KEEL_LAST(searches->fields);
    }
    field *f = &searches->fields.items[searches->hand];
    for (; f->used; f = &searches->fields.items[searches->hand]) {
        f->used = false;
        searches->hand = (searches->hand + 1) % searches->fields.count;
    }
    searches->field_of[f->goal] = 0;
    for (size_t i = 0; i < f->touched.count; i++) f->marks[f->touched.items[i]] = 0;
    f->touched.count = f->frontier.count = 0;
    return f;
}

static field *field_to(keel_grid *grid, int goal) {
    keel_searches *searches = searches_of(grid);
    if (!searches->field_of[goal]) {
        field *fresh = spare_field(grid, searches);
        fresh->goal = goal;
        reach(fresh, goal, 0, 0);
        searches->field_of[goal] = (uint16_t)(fresh - searches->fields.items + 1);
    }
    field *f = &searches->fields.items[searches->field_of[goal] - 1];
    f->used = true;
    return f;
}

static void spread(const keel_grid *grid, field *f, int until, uint32_t most) {
    while (!(f->marks[until] & SETTLED) && f->frontier.count &&
           f->frontier.items[0] >> 32 <= most) {
        int cell = pop(f);
        if (f->marks[cell] & SETTLED) continue;
        f->marks[cell] |= SETTLED;
        for (unsigned way = 0; way < KEEL_COMPASS_POINTS; way++) {
            int next = step(grid, cell, way);
            uint32_t cost = (f->marks[cell] >> COST_SHIFT) + (way % 2 ? DIAGONAL : STRAIGHT);
            if (next != KEEL_NO_CELL) reach(f, next, cost, (way + 4) % KEEL_COMPASS_POINTS);
        }
    }
}

size_t keel_grid_search(keel_grid *grid, int from, int goal, float longest, int *cells,
                        size_t capacity) {
    uint32_t most = (uint32_t)(fminf(longest, 2 * KEEL_MOST_TILES) * STRAIGHT);
    field *f = field_to(grid, goal);
    spread(grid, f, from, most);
    if (!(f->marks[from] & SETTLED) || f->marks[from] >> COST_SHIFT > most) return 0;
    size_t count = 0;
    for (int at = from; at != goal && count < capacity; cells[count++] = at) {
        unsigned way = f->marks[at] & WAY_BITS;
        at += keel_step_south(way) * grid->columns + keel_step_east(way);
    }
    return count;
}

static int nearest_whole(float number) { return (int)floorf(number + 0.5F); }

/* Row by row, the square covers one run of cells. */
bool keel_grid_is_clear(const keel_grid *grid, keel_vec2 from, keel_vec2 to, float radius,
                        unsigned flags) {
    keel_vec2 top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    float drop = bottom.y - top.y, run = bottom.x - top.x, reach_y = 0.5F + radius;
    int last_row = nearest_whole(bottom.y + radius);
    for (int row = nearest_whole(top.y - radius); row <= last_row; row++) {
        float enters = 0, leaves = 1;
        if (drop > 1e-6F) {
            enters = KEEL_MAX(((float)row - reach_y - top.y) / drop, 0);
            leaves = KEEL_MIN(((float)row + reach_y - top.y) / drop, 1);
        }
        float a = top.x + run * enters, b = top.x + run * leaves;
        int last = nearest_whole(KEEL_MAX(a, b) + radius);
        for (int column = nearest_whole(KEEL_MIN(a, b) - radius); column <= last; column++) {
            if (keel_grid_flags(grid, column, row) & flags) return false;
        }
    }
    return true;
}
