#include "import/clyde/data.h"

#include <stdio.h>

bool keel_clyde_fail(keel_clyde_file *file, size_t offset, const char *format, ...) {
    if (*file->fault) return false;
    keel_text reason = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&reason, format, arguments);
    va_end(arguments);
    snprintf(file->fault, sizeof file->fault, "at offset %zu%s, %s", offset,
             file->compressed ? " once inflated" : "", keel_text_get(&reason));
    keel_text_free(&reason);
    return false;
}

bool keel_clyde_read(keel_clyde_file *file, const keel_bytes *bytes) {
    *file = (keel_clyde_file){0};
    const char *start = bytes->data;
    if (bytes->size == 0) return keel_clyde_fail(file, 0, "the file is empty");
    if (bytes->size > KEEL_CLYDE_MAX_BYTES)
        return keel_clyde_fail(file, KEEL_CLYDE_MAX_BYTES, "it passes the limit of 64 MiB");
    if (keel_starts_with(start, "\xFA")) return keel_clyde_read_binary(file, bytes);
    if (keel_starts_with(start, "\xAC\xED"))
        return keel_clyde_fail(file, 0, "it is Java serialization, not a Clyde export");
    if (keel_starts_with(start, "version https://git-lfs"))
        return keel_clyde_fail(file, 0, "it is a Git LFS pointer; run `git lfs pull`");
    return keel_clyde_read_xml(file, bytes);
}

void keel_clyde_free(keel_clyde_file *file) { keel_arena_free(&file->arena); }

keel_clyde_layout keel_clyde_layout_of(const char *class_name) {
    static const keel_clyde_layout layouts[] = {{"java.lang.Boolean", 'Z', 1},
                                                {"java.lang.Byte", 'B', 1},
                                                {"java.lang.Character", 'C', 1},
                                                {"java.lang.Double", 'D', 1},
                                                {"java.lang.Float", 'F', 1},
                                                {"java.lang.Integer", 'I', 1},
                                                {"java.lang.Long", 'J', 1},
                                                {"java.lang.Short", 'S', 1},
                                                {"java.nio.ByteBuffer", 'B', 0},
                                                {"java.nio.CharBuffer", 'C', 0},
                                                {"java.nio.DoubleBuffer", 'D', 0},
                                                {"java.nio.FloatBuffer", 'F', 0},
                                                {"java.nio.IntBuffer", 'I', 0},
                                                {"java.nio.LongBuffer", 'J', 0},
                                                {"java.nio.ShortBuffer", 'S', 0},
                                                {"com.threerings.math.Vector2f", 'F', 2},
                                                {"com.threerings.math.Vector3f", 'F', 3},
                                                {"com.threerings.math.Vector4f", 'F', 4},
                                                {"com.threerings.math.Quaternion", 'F', 4},
                                                {"com.threerings.math.Matrix3f", 'F', 9},
                                                {"com.threerings.math.Matrix4f", 'F', 16},
                                                {"com.threerings.math.Plane", 'F', 4},
                                                {"com.threerings.math.SphereCoords", 'F', 3},
                                                {"com.threerings.opengl.renderer.Color4f", 'F', 4},
                                                {"com.threerings.tudey.util.Coord", 'I', 2}};
    if (class_name[0] == '[' && strlen(class_name) == 2 && strchr("ZBCDFIJS", class_name[1]))
        return (keel_clyde_layout){class_name, class_name[1], 0};
    for (size_t i = 0; i < KEEL_COUNT(layouts); i++)
        if (keel_same(layouts[i].class_name, class_name)) return layouts[i];
    return (keel_clyde_layout){class_name, 0, 0};
}

const char *keel_clyde_element_class(keel_arena *arena, const char *class_name) {
    if (keel_starts_with(class_name, "[[")) return class_name + 1;
    if (!keel_starts_with(class_name, "[L")) return NULL;
    return keel_arena_copy(arena, class_name + 2, strcspn(class_name + 2, ";"));
}

size_t keel_clyde_pairs(const keel_clyde_value *map) {
    return map && (map->kind == KEEL_CLYDE_OBJECT || map->kind == KEEL_CLYDE_MAP) ? map->count / 2
                                                                                  : 0;
}

static keel_clyde_value *mark_read(keel_clyde_value *value) {
    if (value) value->read = true;
    return value;
}

keel_clyde_value *keel_clyde_get(const keel_clyde_value *value, const char *key) {
    for (size_t i = 0; i < keel_clyde_pairs(value); i++)
        if (keel_same(keel_clyde_text(value->items[2 * i], NULL), key))
            return mark_read(value->items[2 * i + 1]);
    return NULL;
}

size_t keel_clyde_length(const keel_clyde_value *list) {
    return list && list->kind == KEEL_CLYDE_LIST ? list->count : 0;
}

keel_clyde_value *keel_clyde_item(const keel_clyde_value *list, size_t index) {
    return index < keel_clyde_length(list) ? mark_read(list->items[index]) : NULL;
}

bool keel_clyde_is(const keel_clyde_value *value, const char *short_class_name) {
    const char *dot = value && value->class_name ? strrchr(value->class_name, '.') : NULL;
    return dot && keel_same(dot + 1, short_class_name);
}

const char *keel_clyde_text(const keel_clyde_value *value, const char *absent) {
    return value && value->text ? value->text : absent;
}

const char *keel_clyde_get_text(const keel_clyde_value *value, const char *key,
                                const char *absent) {
    return keel_clyde_text(keel_clyde_get(value, key), absent);
}

size_t keel_clyde_cells(const keel_clyde_value *value) {
    return value && value->cells ? value->count : 0;
}

double keel_clyde_cell_at(const keel_clyde_value *value, size_t index) {
    if (index >= keel_clyde_cells(value)) return 0;
    keel_clyde_cell cell = value->cells[index];
    return value->primitive == 'F' || value->primitive == 'D' ? cell.real : (double)cell.whole;
}

double keel_clyde_get_number(const keel_clyde_value *value, const char *key, double absent) {
    const keel_clyde_value *number = keel_clyde_get(value, key);
    return keel_clyde_cells(number) ? keel_clyde_cell_at(number, 0) : absent;
}

bool keel_clyde_get_flag(const keel_clyde_value *value, const char *key) {
    return keel_clyde_get_number(value, key, 0) != 0 ||
           keel_same(keel_clyde_get_text(value, key, NULL), "true");
}

/* Takes one item of a comma list, in which `,,` is a comma. */
static keel_clyde_value *next_string(keel_arena *arena, const char **cursor) {
    keel_text text = {0};
    const char *at = *cursor + strspn(*cursor, " \t\r\n");
    for (; *at && (*at != ',' || at[1] == ','); at += *at == ',' ? 2 : 1)
        keel_text_add_bytes(&text, at, 1);
    while (text.size && strchr(" \t\r\n", text.bytes[text.size - 1]))
        keel_text_cut(&text, text.size - 1);
    keel_clyde_value *item = keel_arena_alloc(arena, 1, sizeof *item);
    *item = (keel_clyde_value){.kind = KEEL_CLYDE_TEXT,
                               .text = keel_arena_text(arena, keel_text_get(&text)),
                               .text_size = text.size};
    keel_text_free(&text);
    *cursor = *at ? at + 1 : NULL;
    return item;
}

keel_clyde_value *keel_clyde_strings(keel_arena *arena, keel_clyde_value *value) {
    if (!value || !value->text) return value;
    size_t most = 1;
    for (const char *at = value->text; *at; at++) most += *at == ',';
    keel_clyde_value *list = keel_arena_alloc(arena, 1, sizeof *list);
    list->kind = KEEL_CLYDE_LIST;
    list->items = keel_arena_alloc(arena, most, sizeof(void *));
    for (const char *at = *value->text ? value->text : NULL; at;)
        list->items[list->count++] = next_string(arena, &at);
    return list;
}
