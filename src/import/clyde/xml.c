/* The XML form. It never gives a field's declared type, so what has no `class` is told by its
 * shape, and text that could be numbers is kept as both. */
#include "base/map.h"
#include "import/clyde/data.h"
#include "import/xml_text.h"

#include <errno.h>
#include <expat.h>
#include <math.h>

#define SPACE " \t\r\n"

typedef struct open_element {
    keel_clyde_value *value;
    const char *depth;
    size_t first_item;
    bool is_link, has_content;
} open_element;

typedef struct reader {
    keel_clyde_file *file;
    XML_Parser parser;
    KEEL_ARRAY(open_element) open;
    KEEL_ARRAY(keel_clyde_value *) pending; /* Names and values of the open elements' children. */
    keel_map ids, names;
    keel_text text;
} reader;

static size_t offset_of(const reader *in) {
    return (size_t)KEEL_MAX(XML_GetCurrentByteIndex(in->parser), 0);
}

static void refuse(reader *in, const char *reason) {
    keel_clyde_fail(in->file, offset_of(in), "on line %lu, %s",
                    (unsigned long)XML_GetCurrentLineNumber(in->parser), reason);
    XML_StopParser(in->parser, XML_FALSE);
}

static keel_clyde_value *name_value(reader *in, const char *name) {
    keel_map_entry *entry = keel_map_put_text(&in->names, name);
    if (entry->value) return entry->value;
    keel_clyde_value value = {.kind = KEEL_CLYDE_TEXT,
                              .text = keel_arena_text(&in->file->arena, name),
                              .text_size = strlen(name)};
    return entry->value = keel_arena_copy(&in->file->arena, &value, sizeof value);
}

static keel_clyde_value *follow_link(reader *in, const char *id, const char *depth) {
    keel_clyde_value *target = id ? keel_map_get_text(&in->ids, id) : NULL;
    for (size_t i = in->open.count; depth && !target && i-- > 0;)
        if (keel_same(in->open.items[i].depth, depth)) target = in->open.items[i].value;
    if (target)
        target->shared = true;
    else
        refuse(in, "a link leads to no earlier element");
    return target;
}

static keel_clyde_value *new_value(reader *in, const char **attributes) {
    keel_arena *arena = &in->file->arena;
    keel_clyde_value *value = keel_arena_alloc(arena, 1, sizeof *value);
    const char *id = keel_xml_attribute(attributes, "id", NULL),
               *name = keel_xml_attribute(attributes, "class", NULL);
    const keel_clyde_value *parent = in->open.count ? KEEL_LAST(in->open).value : NULL;
    if (!name && parent && parent->class_name)
        name = keel_clyde_element_class(arena, parent->class_name);
    if (name && strlen(name) > KEEL_CLYDE_MAX_NAME) refuse(in, "a class's name is too long");
    value->class_name = name && in->open.count ? name_value(in, name)->text : NULL;
    value->offset = (uint32_t)offset_of(in);
    if (id) keel_map_put_text(&in->ids, id)->value = value;
    return value;
}

static void on_start(void *user, const char *name, const char **attributes) {
    reader *in = user;
    if (!in->open.count && !keel_same(name, "java"))
        refuse(in, "it is not a Clyde file, whose first element is <java>");
    if (in->open.count > KEEL_CLYDE_MAX_DEPTH) refuse(in, "it is nested too deeply");
    const char *id = keel_xml_attribute(attributes, "ref", NULL),
               *depth = keel_xml_attribute(attributes, "rdepth", NULL);
    const char *own_depth = keel_xml_attribute(attributes, "depth", NULL);
    open_element element = {.is_link = id || depth, .first_item = in->pending.count};
    element.depth = own_depth ? name_value(in, own_depth)->text : NULL;
    element.value = element.is_link ? follow_link(in, id, depth) : new_value(in, attributes);
    KEEL_PUSH(in->open, element);
    keel_text_cut(&in->text, 0);
}

static void on_text(void *user, const char *text, int size) {
    reader *in = user;
    keel_text_add_bytes(&in->text, text, (size_t)size);
    if (in->open.count) KEEL_LAST(in->open).has_content = true;
}

static void on_comment(void *user, const char *text) { on_text(user, text, 0); }

/* Returns how many bytes it took. */
static size_t scan_cell(const char *at, char primitive, keel_clyde_cell *cell) {
    if (primitive == 'Z') {
        cell->whole = *at == 't';
        return *at == 't' || *at == 'f' ? strcspn(at, "," SPACE) : 0;
    }
    if (primitive != 'F' && primitive != 'D') {
        char *end = NULL;
        errno = 0;
        cell->whole = strtoll(at, &end, 10);
        return errno ? 0 : (size_t)(end - at);
    }
    static const struct {
        const char *word;
        double number;
    } words[] = {{"NaN", NAN}, {"Infinity", INFINITY}, {"-Infinity", -INFINITY}};
    for (size_t i = 0; i < KEEL_COUNT(words); i++) {
        cell->real = words[i].number;
        if (keel_starts_with(at, words[i].word)) return strlen(words[i].word);
    }
    return keel_number_scan(at, &cell->real);
}

static bool scan_cells(reader *in, keel_clyde_value *value, char primitive) {
    KEEL_ARRAY(keel_clyde_cell) cells = {0};
    const char *at = keel_text_get(&in->text);
    for (at += strspn(at, SPACE); *at; at += strspn(at, SPACE)) {
        if (cells.count && *at != ',') break;
        const char *start = cells.count ? at + 1 + strspn(at + 1, SPACE) : at;
        keel_clyde_cell cell = {0};
        size_t size = scan_cell(start, primitive, &cell);
        if (!size) break;
        KEEL_PUSH(cells, cell);
        at = start + size;
    }
    if (!*at) {
        value->primitive = primitive;
        value->count = cells.count;
        value->cells = keel_arena_alloc(&in->file->arena, cells.count, sizeof *cells.items);
        for (size_t i = 0; i < cells.count; i++) value->cells[i] = cells.items[i];
    }
    KEEL_ARRAY_FREE(cells);
    return !*at;
}

static bool is_container_class(const char *name) {
    return name[0] == '[' || keel_starts_with(name, "java.util.") ||
           keel_starts_with(name, "com.google.common.collect.");
}

static void finish_leaf(reader *in, keel_clyde_value *value) {
    const char *text = keel_text_get(&in->text), *name = value->class_name ? value->class_name : "";
    keel_clyde_layout layout = keel_clyde_layout_of(name);
    if (layout.primitive && layout.primitive != 'C') {
        value->kind = layout.count == 1 ? KEEL_CLYDE_NUMBER : KEEL_CLYDE_NUMBERS;
        if (!scan_cells(in, value, layout.primitive) ||
            (layout.count && value->count != (size_t)layout.count))
            refuse(in, "the numbers do not fit their class");
        return;
    }
    bool is_blank = *text && !text[strspn(text, SPACE)];
    if (is_blank && !layout.primitive && !keel_same(name, "java.lang.String")) {
        if (is_container_class(name))
            value->kind = strstr(name, "Map") && *name != '[' ? KEEL_CLYDE_MAP : KEEL_CLYDE_LIST;
        return;
    }
    value->kind = KEEL_CLYDE_TEXT;
    value->text = keel_arena_text(&in->file->arena, text);
    value->text_size = in->text.size;
    if (!*name) scan_cells(in, value, 'D');
    if (!keel_same(name, "[Ljava.lang.String;")) return;
    *value = *keel_clyde_strings(&in->file->arena, value);
    value->class_name = name;
}

static bool names_alternate(keel_clyde_value *const *pairs, size_t count, const char *even,
                            const char *odd) {
    for (size_t i = 0; i < count; i++)
        if (!keel_same(pairs[2 * i]->text, i % 2 ? odd : even)) return false;
    return count % 2 == 0 || keel_same(even, odd);
}

static void finish_container(reader *in, keel_clyde_value *value, size_t first) {
    keel_clyde_value **pairs = in->pending.items + first;
    size_t count = (in->pending.count - first) / 2;
    /* One pair may as well be an object's two fields. */
    bool may_be_map = count > 2 || !value->class_name || strstr(value->class_name, "Map");
    if (names_alternate(pairs, count, "entry", "entry") || in->open.count == 0)
        value->kind = KEEL_CLYDE_LIST;
    else if (may_be_map && names_alternate(pairs, count, "key", "value"))
        value->kind = KEEL_CLYDE_MAP;
    if (value->class_name && strstr(value->class_name, "Multiset") &&
        names_alternate(pairs, count, "element", "count")) {
        value->kind = KEEL_CLYDE_MAP;
        for (size_t i = 3; i < 2 * count; i += 4)
            if (keel_clyde_cells(pairs[i]) == 1) pairs[i]->kind = KEEL_CLYDE_NUMBER;
    }
    bool named = value->kind == KEEL_CLYDE_OBJECT;
    value->count = named ? 2 * count : count;
    value->items = keel_arena_alloc(&in->file->arena, value->count, sizeof(void *));
    for (size_t i = 0; i < value->count; i++) value->items[i] = pairs[named ? i : 2 * i + 1];
}

static void on_end(void *user, const char *name) {
    reader *in = user;
    if (*in->file->fault) return;
    open_element element = in->open.items[--in->open.count];
    if (!element.is_link) {
        if (in->pending.count > element.first_item)
            finish_container(in, element.value, element.first_item);
        else if (!in->open.count)
            refuse(in, "<java> holds no object");
        else if (element.has_content)
            finish_leaf(in, element.value);
        else
            element.value = NULL;
    }
    in->pending.count = element.first_item;
    KEEL_PUSH(in->pending, name_value(in, name));
    KEEL_PUSH(in->pending, element.value);
}

bool keel_clyde_read_xml(keel_clyde_file *file, const keel_bytes *bytes) {
    reader in = {.file = file, .parser = XML_ParserCreate("UTF-8")};
    if (!in.parser) return keel_clyde_fail(file, 0, "there is no memory to read it");
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_start, on_end);
    XML_SetCharacterDataHandler(in.parser, on_text);
    XML_SetCommentHandler(in.parser, on_comment);
    keel_text text = keel_xml_decode(bytes->data, bytes->size);
    if (XML_Parse(in.parser, text.bytes, (int)text.size, XML_TRUE) != XML_STATUS_OK)
        keel_clyde_fail(file, offset_of(&in), "on line %lu, it is damaged or not a Clyde file: %s",
                        (unsigned long)XML_GetCurrentLineNumber(in.parser),
                        XML_ErrorString(XML_GetErrorCode(in.parser)));
    if (!*file->fault && in.pending.count) {
        keel_clyde_value *all = KEEL_LAST(in.pending);
        file->root = keel_clyde_length(all) == 1 ? all->items[0] : all;
    }
    XML_ParserFree(in.parser);
    keel_text_free(&text);
    KEEL_ARRAY_FREE(in.open);
    KEEL_ARRAY_FREE(in.pending);
    keel_map_free(&in.ids);
    keel_map_free(&in.names);
    keel_text_free(&in.text);
    return !*file->fault;
}
