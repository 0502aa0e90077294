/* Clyde's data as JSON. What the file shares is written once, with an "$id". */
#include "base/diag.h"
#include "base/map.h"
#include "import/clyde/data.h"

#include <math.h>

/* Smaller text and numbers read better repeated than linked. */
enum { MOST_REPEATED_BYTES = 256, MOST_REPEATED_NUMBERS = 16 };

typedef struct writer {
    keel_map ids; /* From a value's address to its "$id". */
    unsigned depth;
    bool too_deep;
} writer;

static json_t *write_value(writer *out, const keel_clyde_value *value);

static json_t *write_cell(const keel_clyde_value *value, size_t index) {
    keel_clyde_cell cell = value->cells[index];
    if (value->primitive == 'Z') return json_boolean(cell.whole);
    if (value->primitive != 'F' && value->primitive != 'D') return json_integer(cell.whole);
    double real = value->primitive == 'F' ? (float)cell.real : cell.real;
    if (isnan(real)) return json_string("NaN");
    if (isinf(real)) return json_string(real < 0 ? "-Infinity" : "Infinity");
    return json_real(value->primitive == 'F' ? keel_widen((float)real) : real);
}

/* Whether the keys can be those of a JSON object, and be told from "$class" and its like. */
static bool has_plain_keys(const keel_clyde_value *map) {
    keel_map seen = {0};
    for (size_t i = 0; i < map->count; i += 2) {
        const keel_clyde_value *key = map->items[i];
        if (key && key->text && key->text[0] != '$' && strlen(key->text) == key->text_size &&
            key->text_size <= KEEL_CLYDE_MAX_NAME)
            keel_map_put_text(&seen, key->text);
    }
    bool plain = seen.count == map->count / 2;
    keel_map_free(&seen);
    return plain;
}

static json_t *write_pairs(writer *out, const keel_clyde_value *map) {
    json_t *object = json_object(), *entries = has_plain_keys(map) ? NULL : json_array();
    if (map->kind == KEEL_CLYDE_OBJECT && map->class_name)
        json_object_set_new(object, "$class", json_string(map->class_name));
    if (entries) json_object_set_new(object, "$entries", entries);
    for (size_t i = 0; i < map->count; i += 2) {
        json_t *key = entries ? write_value(out, map->items[i]) : NULL;
        json_t *item = write_value(out, map->items[i + 1]);
        if (entries)
            json_array_append_new(entries, json_pack("[oo]", key, item));
        else
            json_object_set_new(object, map->items[i]->text, item);
    }
    return object;
}

static json_t *write_body(writer *out, const keel_clyde_value *value) {
    if (value->kind == KEEL_CLYDE_TEXT) return json_stringn(value->text, value->text_size);
    if (value->kind == KEEL_CLYDE_NUMBER) return write_cell(value, 0);
    if (value->kind == KEEL_CLYDE_OBJECT || value->kind == KEEL_CLYDE_MAP)
        return write_pairs(out, value);
    json_t *array = json_array();
    for (size_t i = 0; i < value->count; i++)
        json_array_append_new(array, value->kind == KEEL_CLYDE_LIST
                                         ? write_value(out, value->items[i])
                                         : write_cell(value, i));
    return array;
}

static bool is_linked(const keel_clyde_value *value) {
    if (!value->shared) return false;
    if (value->text) return value->text_size > MOST_REPEATED_BYTES;
    return value->count > (value->cells ? MOST_REPEATED_NUMBERS : 0);
}

static json_t *write_linked(writer *out, const keel_clyde_value *value) {
    uintptr_t address = (uintptr_t)value;
    keel_map_entry *entry = keel_map_put(&out->ids, &address, sizeof address);
    if (entry->value) return json_pack("{sO}", "$ref", entry->value);
    entry->value = json_integer((json_int_t)out->ids.count);
    json_t *linked = json_pack("{sO}", "$id", entry->value), *body = write_body(out, value);
    if (json_is_object(body))
        json_object_update_new(linked, body);
    else
        json_object_set_new(linked, "$value", body);
    return linked;
}

static json_t *write_value(writer *out, const keel_clyde_value *value) {
    out->too_deep |= out->depth > KEEL_CLYDE_MAX_DEPTH;
    if (!value || out->too_deep) return json_null();
    out->depth++;
    json_t *json = is_linked(value) ? write_linked(out, value) : write_body(out, value);
    out->depth--;
    return json;
}

json_t *keel_clyde_to_json(const keel_bytes *bytes, const char *path, keel_diag *diag) {
    keel_clyde_file file;
    writer out = {0};
    json_t *json = keel_clyde_read(&file, bytes) ? write_value(&out, file.root) : NULL;
    if (out.too_deep) keel_clyde_fail(&file, 0, "its links are nested too deeply");
    if (*file.fault) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path), "cannot read it: %s", file.fault);
        json_decref(json);
        json = NULL;
    }
    for (size_t i = 0; i < out.ids.count; i++) json_decref(out.ids.entries[i].value);
    keel_map_free(&out.ids);
    keel_clyde_free(&file);
    return json;
}
