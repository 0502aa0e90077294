#include "scene/values.h"

#include "asset/srgb.h"
#include "base/diag.h"
#include "expr/formula.h"
#include "reflect/value.h"
#include "scene/world.h"

#include <cglm/util.h>

static const keel_vec4 plain[] = {{0, 0, 0, 0.5F}, {1, 1, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0},
                                  {1, 0, 0, 0},    {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0},
                                  {1, 0, 0, 0},    {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}};

static float fraction(float number) { return KEEL_MIN(KEEL_MAX(number, 0), 1); }

static keel_vec4 *pack_placement(const keel_vec4 *numbers, keel_vec4 *out) {
    keel_vec4 offset = numbers[KEEL_UV_OFFSET], scale = numbers[KEEL_UV_SCALE];
    float angle = glm_rad(numbers[KEEL_UV_ROTATION].x);
    float c = angle == 0 ? 1 : cosf(angle), s = angle == 0 ? 0 : sinf(angle);
    out[0] = (keel_vec4){c * scale.x, s * scale.y, offset.x, 0};
    out[1] = (keel_vec4){-s * scale.x, c * scale.y, offset.y, 0};
    return out + 2;
}

/* Writes a run as keel_detail describes it, and gives its size. */
static uint32_t pack(const keel_coat *coat, const keel_vec4 *numbers, keel_vec4 *run) {
    keel_vec4 glow = numbers[KEEL_EMISSIVE], *out = run;
    bool lit = coat->surface.shading != KEEL_SHADING_UNLIT;
    float strength = lit ? KEEL_MAX(numbers[KEEL_EMISSIVE_STRENGTH].x, 0) : 0;
    *out++ = (keel_vec4){glow.x * strength, glow.y * strength, glow.z * strength,
                         fraction(numbers[KEEL_ALPHA_CUTOFF].x)};
    *out++ = (keel_vec4){numbers[KEEL_NORMAL_SCALE].x, fraction(numbers[KEEL_OCCLUSION_STRENGTH].x),
                         0, 0};
    for (int map = 0; map < KEEL_SLOT_COUNT; map++) {
        if (coat->detail.textures[map].sampler.image)
            out = pack_placement(&numbers[KEEL_FIRST_MAP_NUMBER + map * KEEL_NUMBERS_PER_MAP], out);
    }
    for (size_t i = KEEL_FIRST_UNIFORM; i < coat->number_count; i++) *out++ = numbers[i];
    return (uint32_t)(out - run);
}

static bool is_plain(const keel_vec4 *run, size_t count) {
    for (size_t i = 0; i < count; i++) {
        keel_vec4 a = run[i], b = plain[i];
        if (a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w) return false;
    }
    return true;
}

void keel_values_measure(keel_look *look) {
    for (keel_look_part *part = look->parts; part < look->parts + look->part_count; part++) {
        keel_vec4 run[KEEL_MOST_NUMBERS];
        part->value_count = pack(&part->coat, part->coat.numbers, run);
        part->values_before = look->value_count;
        part->has_values = part->coat.detail.shader || !is_plain(run, part->value_count);
        look->value_count += part->value_count;
        look->has_values |= part->has_values;
    }
}

/* Which of the part's numbers a slot holds, or -1. */
static int number_in(const keel_look_part *part, const keel_chunk *chunk, size_t index,
                     keel_diag *diag) {
    const keel_slot *slot = &keel_chunk_layout(chunk)->slots[index];
    const char *path = part->material_path;
    keel_value_type type = keel_source_type(chunk->table, index);
    if (!path || slot->role != KEEL_ROLE_FIELD || type == KEEL_NONE ||
        !keel_starts_with(slot->name, path))
        return -1;
    int number = keel_coat_find_number(&part->coat, slot->name + strlen(path));
    keel_location where = slot->formula ? slot->formula->where : KEEL_NOWHERE;
    bool fits = keel_coat_admits(&part->coat, number, type, where, diag);
    return fits ? number : -1;
}

bool keel_values_vary(const keel_look *look, const keel_chunk *chunk) {
    bool vary = false;
    for (size_t p = 0; p < look->part_count; p++) {
        for (size_t i = KEEL_NODE_SLOTS; i < keel_chunk_layout(chunk)->slot_count; i++)
            vary |= number_in(&look->parts[p], chunk, i, look->world->diag) >= 0;
    }
    return vary;
}

/* A slot that holds one of a coat's numbers. */
typedef struct {
    int number;
    unsigned width;
    bool is_color, in_cells; /* Otherwise it is in floats. */
    const void *items;
} column;

static column column_of(const keel_chunk *chunk, size_t slot, int number) {
    keel_value_type type = keel_source_type(chunk->table, slot);
    return (column){.number = number,
                    .width = keel_value_width(type),
                    .is_color = type == KEEL_COLOR,
                    .in_cells = keel_chunk_layout(chunk)->slots[slot].storage == KEEL_STORE_CELLS,
                    .items = keel_chunk_column(chunk, slot)};
}

static keel_vec4 read_row(const column *from, size_t row, size_t capacity) {
    const keel_cell *cells = from->items;
    const float *floats = from->items;
    float v[4] = {0};
    for (unsigned i = 0; i < from->width; i++, row += capacity) {
        v[i] = from->in_cells ? keel_coat_narrow(cells[row].number) : floats[row];
        if (from->is_color && i < 3) v[i] = keel_srgb_decode(v[i]);
    }
    return (keel_vec4){v[0], v[1], v[2], v[3]};
}

static void write_rows(keel_values *values, const keel_look_part *part, const keel_chunk *chunk) {
    column own[KEEL_MOST_NUMBERS];
    size_t count = 0;
    for (size_t i = KEEL_NODE_SLOTS; i < keel_chunk_layout(chunk)->slot_count; i++) {
        int number = number_in(part, chunk, i, NULL);
        if (number >= 0) own[count++] = column_of(chunk, i, number);
    }
    keel_vec4 numbers[KEEL_MOST_NUMBERS];
    memcpy(numbers, part->coat.numbers, part->coat.number_count * sizeof *numbers);
    KEEL_EACH_BIT (row, chunk->live) {
        for (size_t i = 0; i < count; i++)
            numbers[own[i].number] = read_row(&own[i], row, chunk->capacity);
        pack(&part->coat, numbers, &values->table.items[keel_values_of_row(part, chunk, row)]);
    }
}

/* Takes the next `count` items of the table. Returns whether that has moved `at`. */
static bool place(keel_values *values, uint32_t *at, size_t count) {
    bool first = !values->table.count;
    if (first) values->table.count = KEEL_COUNT(plain);
    bool moved = *at != values->table.count;
    *at = (uint32_t)values->table.count;
    values->table.count += count;
    KEEL_RESERVE(values->table, values->table.count);
    if (first) memcpy(values->table.items, plain, sizeof plain);
    return moved;
}

static void update_constants(keel_world *world, keel_look *look) {
    keel_values *values = &world->values;
    if (!place(values, &look->values_at, look->value_count)) return;
    for (keel_look_part *part = look->parts; part < look->parts + look->part_count; part++) {
        part->tint.values = look->values_at + part->values_before;
        pack(&part->coat, part->coat.numbers, &values->table.items[part->tint.values]);
    }
    look->lists[KEEL_STILL].stamp = ++world->stamp;
    look->lists[KEEL_MOVING].stamp = ++world->stamp;
    values->version++;
}

static void update_list(keel_world *world, const keel_look *look, keel_look_list *list) {
    keel_values *values = &world->values;
    for (size_t i = 0; list->with_values && i < list->chunks.count; i++) {
        keel_chunk *chunk = list->chunks.items[i];
        keel_node_chunk *nodes = keel_nodes_of(chunk);
        if (!nodes->has_values) continue;
        bool moved = place(values, &nodes->values_at, (size_t)look->value_count * chunk->capacity);
        if (moved) list->stamp = ++world->stamp;
        if (!moved && !nodes->values_stale) continue;
        for (size_t p = 0; p < look->part_count; p++) write_rows(values, &look->parts[p], chunk);
        nodes->values_stale = false;
        values->version++;
    }
}

keel_draw_table keel_values_update(keel_world *world) {
    keel_values *values = &world->values;
    values->table.count = 0;
    for (size_t i = 0; i < world->looks.count; i++) {
        keel_look *look = world->looks.entries[i].value;
        if (look->has_values) update_constants(world, look);
        update_list(world, look, &look->lists[KEEL_STILL]);
        update_list(world, look, &look->lists[KEEL_MOVING]);
    }
    return (keel_draw_table){values->table.items, values->table.count, values->version};
}
