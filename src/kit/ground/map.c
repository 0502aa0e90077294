#include "kit/ground/map.h"

#include "base/map.h"
#include "base/text.h"

typedef struct {
    const char *text;
    size_t size;
    int length;              /* In characters. */
    const char *const *item; /* The item of `rows` that it is in, */
    uint32_t line;           /* and which line of that it is. */
} map_row;

typedef KEEL_ARRAY(map_row) row_list;

static bool continues(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

static size_t character_size(const char *text) {
    size_t size = 1;
    while (continues(text[size])) size++;
    return size;
}

static int count_characters(const char *text, size_t size) {
    int count = 0;
    for (size_t at = 0; at < size; at += character_size(text + at)) count++;
    return count;
}

uint32_t keel_character_code(const char *text) {
    uint32_t code = 0;
    for (size_t i = 0; *text && i < character_size(text); i++)
        code = code << 8 | (unsigned char)text[i];
    return code;
}

static row_list split_rows(const keel_ground *ground) {
    row_list rows = {0};
    for (size_t i = 0; i < ground->rows.count; i++) {
        const char *text = ground->rows.items[i];
        for (uint32_t line = 0; text && (*text || !line); line++) {
            size_t size = strcspn(text, "\n");
            KEEL_PUSH(rows, (map_row){text, size, count_characters(text, size),
                                      &ground->rows.items[i], line});
            text += size + (text[size] != 0);
        }
    }
    return rows;
}

static keel_origin origin_of(const keel_map_critic *critic, const void *field) {
    return critic->config ? keel_config_origin(critic->config, field)
                          : keel_node_origin(critic->world, critic->node, field);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != 0);
}

static const char *text_at(keel_location where) {
    const char *text = where.source->text;
    for (uint32_t line = 1; line < where.line; line++) text = next_line(text);
    for (uint32_t column = 1; *text && column < where.column; column++)
        text += character_size(text);
    return text;
}

/* A row of a | block ends its line, and one of a list follows any quote. One that the file spells
 * in another way, as with an escape, has only the place of its item. */
static keel_location place_of(const keel_map_critic *critic, const map_row *row, int column) {
    keel_location where = origin_of(critic, row->item).where;
    if (!where.source || !where.line) return where;
    const char *text = text_at(where);
    keel_location found = where;
    if (*text == '&') text += strcspn(text, "|\n");
    if (*text == '|') {
        for (uint32_t line = 0; line <= row->line; line++) text = next_line(text);
        size_t size = strcspn(text, "\r\n"), indent = size - KEEL_MIN(size, row->size);
        text += indent;
        found.line += row->line + 1;
        found.column = (uint32_t)indent + 1;
    } else if (*text == '"' || *text == '\'') {
        text++;
        found.column++;
    }
    found.column += (uint32_t)column;
    return strncmp(text, row->text, row->size) == 0 ? found : where;
}

/* The commonest length, so that the row that is blamed is the odd one, even if it is the first. */
static int usual_length(const row_list *rows) {
    int usual = 0, lead = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (!lead) usual = rows->items[i].length;
        lead += rows->items[i].length == usual ? 1 : -1;
    }
    return usual;
}

static void check_length(const keel_map_critic *critic, const map_row *row, int number, int usual) {
    if (row->length == usual) return;
    bool is_short = row->length < usual;
    keel_report(critic->diag, KEEL_ERROR, place_of(critic, row, KEEL_MIN(row->length, usual)),
                "the map is ragged: row %d has %d characters, where others have %d; %s %d",
                number + 1, row->length, usual, is_short ? "add" : "remove",
                abs(usual - row->length));
}

static int find_entry(const keel_ground *ground, const char *key) {
    for (size_t i = 0; i < ground->legend.count; i++) {
        if (keel_same(ground->legend.keys[i], key)) return (int)i;
    }
    return KEEL_NO_TILE;
}

static bool has_looks(const keel_tile *tile) {
    return tile->floor || tile->edge || tile->cases.count || keel_tile_bars(tile);
}

static int tile_for(const keel_ground *ground, const keel_map_critic *critic, int entry) {
    const keel_tile *own = keel_tile_of(ground, entry);
    if (own->like) return find_entry(ground, own->like);
    if (has_looks(own)) return entry;
    bool stands_on_a_floor = own->place || origin_of(critic, &own->start).written;
    for (size_t i = 0; stands_on_a_floor && i < ground->legend.count; i++) {
        const keel_tile *tile = &ground->legend.items[i];
        if (tile->floor && !keel_tile_bars(tile)) return (int)i;
    }
    return KEEL_NO_TILE;
}

static void report_stranger(const keel_map_critic *critic, const map_row *row, int column,
                            const char *character) {
    keel_report(critic->diag, KEEL_ERROR, place_of(critic, row, column),
                "\"%s\" is not in the legend; add it there%s, as in \"%s\": {%s: {}}", character,
                *character == '#' ? " in quotes" : "", character,
                *character == '#' ? "wall" : "floor");
}

/* `known` gives each character's cell, so that one is looked up, or reported, only once. */
static void read_row(const keel_ground *ground, const keel_map_critic *critic, const map_row *row,
                     keel_map *known, keel_map_cell *cells, int columns) {
    const char *text = row->text;
    for (int column = 0; column < columns; column++) {
        cells[column] = (keel_map_cell){KEEL_NO_TILE, KEEL_NO_TILE};
        if (column >= row->length) continue;
        keel_map_entry *seen = keel_map_put(known, text, character_size(text));
        text += seen->key_size;
        if (!seen->value) {
            int entry = find_entry(ground, seen->key);
            if (entry != KEEL_NO_TILE)
                cells[column] = (keel_map_cell){entry, tile_for(ground, critic, entry)};
            if (entry == KEEL_NO_TILE && !keel_same(seen->key, " "))
                report_stranger(critic, row, column, seen->key);
            seen->value = &cells[column];
        }
        cells[column] = *(const keel_map_cell *)seen->value;
    }
}

static bool borrows_a_floor(const keel_ground *ground, keel_map_cell cell) {
    return cell.tile != cell.entry && cell.tile != KEEL_NO_TILE &&
           !keel_tile_of(ground, cell.entry)->like;
}

/* A coin on a lawn lies on grass. */
static void match_neighbours(const keel_ground *ground, keel_tile_map *map, int column, int row) {
    int floors[KEEL_COMPASS_POINTS], count = 0, most = 0;
    for (unsigned way = 0; way < KEEL_COMPASS_POINTS; way++) {
        keel_map_cell next =
            keel_cell_at(map, column + keel_step_east(way), row + keel_step_south(way));
        const keel_tile *tile = keel_tile_of(ground, next.tile);
        if (!tile->floor || keel_tile_bars(tile) || borrows_a_floor(ground, next)) continue;
        floors[count++] = next.tile;
        int votes = 0;
        for (int i = 0; i < count; i++) votes += floors[i] == next.tile;
        if (votes > most) map->cells[row * map->columns + column].tile = next.tile;
        most = KEEL_MAX(most, votes);
    }
}

keel_tile_map keel_tile_map_read(const keel_ground *ground, const keel_map_critic *critic) {
    enum { MOST_RAGGED_ROWS = 20 };
    row_list rows = split_rows(ground);
    keel_tile_map map = {usual_length(&rows), (int)KEEL_MIN(rows.count, KEEL_MOST_TILES + 1), NULL};
    if ((size_t)KEEL_MAX(map.columns, 1) * rows.count > KEEL_MOST_TILES) {
        keel_report(critic->diag, KEEL_ERROR, origin_of(critic, &ground->rows).where,
                    "this map is %d by %zu tiles, and the most is %d in all; split it in two",
                    map.columns, rows.count, KEEL_MOST_TILES);
        map = (keel_tile_map){0};
    }
    map.cells = keel_alloc((size_t)map.columns * (size_t)map.rows + 1, sizeof *map.cells);
    keel_map known = {0};
    for (int row = 0, ragged = 0; rows.items && row < map.rows; row++) {
        const map_row *line = &rows.items[row];
        ragged += line->length != map.columns;
        if (ragged <= MOST_RAGGED_ROWS) check_length(critic, line, row, map.columns);
        read_row(ground, critic, line, &known, &map.cells[(size_t)row * (size_t)map.columns],
                 map.columns);
    }
    for (int i = 0; i < map.columns * map.rows; i++) {
        if (borrows_a_floor(ground, map.cells[i]))
            match_neighbours(ground, &map, i % map.columns, i / map.columns);
    }
    keel_map_free(&known);
    KEEL_ARRAY_FREE(rows);
    return map;
}

static void check_like(const keel_ground *ground, const keel_map_critic *critic,
                       const keel_tile *tile) {
    keel_location where = origin_of(critic, &tile->like).where;
    int model = find_entry(ground, tile->like);
    if (has_looks(tile)) {
        keel_report(critic->diag, KEEL_ERROR, where,
                    "a tile that is like another has no floor, wall or edge of its own; remove "
                    "those, or this");
    } else if (model == KEEL_NO_TILE) {
        keel_report(critic->diag, KEEL_ERROR, where, "\"%s\" is not in the legend", tile->like);
    } else if (keel_tile_of(ground, model)->like) {
        keel_report(critic->diag, KEEL_ERROR, where,
                    "\"%s\" is itself like another tile; name one with a floor or a wall",
                    tile->like);
    }
}

static void check_case(const keel_map_critic *critic, const keel_tile_case *rule) {
    for (size_t i = 0; i < rule->same.count; i++) {
        for (size_t k = 0; k < rule->other.count; k++) {
            if (rule->same.items[i] != rule->other.items[k]) continue;
            keel_report(critic->diag, KEEL_ERROR, origin_of(critic, &rule->other.items[k]).where,
                        "this neighbour is under \"same\" too, so the case never fits");
        }
    }
}

void keel_check_legend(const keel_ground *ground, const keel_map_critic *critic) {
    for (size_t i = 0; i < ground->legend.count; i++) {
        const keel_tile *tile = &ground->legend.items[i];
        const char *key = ground->legend.keys[i];
        if (count_characters(key, strlen(key)) != 1)
            keel_report(critic->diag, KEEL_ERROR, origin_of(critic, tile).where,
                        "a key of the legend is one character, and \"%s\" is not", key);
        if (tile->like) check_like(ground, critic, tile);
        for (size_t k = 0; k < tile->cases.count; k++) check_case(critic, &tile->cases.items[k]);
    }
}

static uint64_t hash_number(uint64_t hash, float number) {
    return keel_hash_bytes(hash, &number, sizeof number);
}

static uint64_t hash_compass(uint64_t hash, const keel_compass_list *list) {
    for (size_t i = 0; i < list->count; i++) hash = keel_hash_mix(hash, list->items[i]);
    return keel_hash_mix(hash, list->count);
}

static uint64_t hash_tile(uint64_t hash, const keel_tile *tile) {
    const bool traits[] = {tile->floor, tile->wall, tile->edge, tile->place, tile->solid};
    hash = keel_hash_bytes(keel_hash_text(hash, tile->like), traits, sizeof traits);
    hash = hash_number(keel_hash_mix(hash, (uint32_t)tile->priority), tile->height);
    for (size_t i = 0; i < tile->cases.count; i++) {
        const keel_tile_case *rule = &tile->cases.items[i];
        hash = hash_compass(hash_compass(hash, &rule->same), &rule->other);
        hash = hash_number(hash, rule->chance);
    }
    return hash;
}

uint64_t keel_ground_hash(const keel_ground *ground) {
    uint64_t hash = keel_hash_mix(ground->collides, ground->seed);
    hash = hash_number(hash_number(hash, ground->tile_size), ground->thickness);
    for (size_t i = 0; i < ground->rows.count; i++)
        hash = keel_hash_text(hash, ground->rows.items[i]);
    for (size_t i = 0; i < ground->legend.count; i++)
        hash = hash_tile(keel_hash_text(hash, ground->legend.keys[i]), &ground->legend.items[i]);
    return hash;
}
