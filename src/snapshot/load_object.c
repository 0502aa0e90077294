/* A reflected object, out of a snapshot that other code may have written. */
#include "base/diag.h"
#include "config/resolved.h"
#include "reflect/value.h"
#include "snapshot/object.h"

typedef struct {
    void *object;
    const keel_type *type;
} target;

typedef struct {
    const keel_loader *loader;
    keel_arena *arena;
    target top;
    keel_map met;    /* From a number to its target. */
    unsigned copies; /* How many copies of configs it is inside. */
} walk;

/* A field, with the struct that a message names it by. */
typedef struct {
    const keel_type *owner;
    const keel_field *field;
} member;

void keel_keep_free(keel_keep *keep) {
    for (size_t i = 0; i < keep->configs.count; i++) keel_release(keep->configs.entries[i].value);
    keel_map_free(&keep->configs);
    keel_arena_free(&keep->arena);
}

static void warn(const walk *w, member m, keel_fit fit) {
    if (fit == KEEL_FITS) return;
    keel_report(w->loader->diag, KEEL_WARNING, KEEL_NOWHERE, "%s.%s has changed its type, so %s",
                m.owner->name, m.field->name,
                fit == KEEL_CONVERTED ? "its value is converted" : "it is reset");
}

static bool is_null(const keel_datum *datum) {
    return datum->form == KEEL_DATUM_VALUE && datum->value.type == KEEL_NONE;
}

static const char *keep_text(const walk *w, member m, const char *text) {
    return m.field->owned ? keel_copy_text(text) : keel_arena_text(w->arena, text);
}

static void *keep_block(const walk *w, member m, size_t count, size_t size) {
    if (!count) return NULL;
    return m.field->owned ? keel_alloc(count, size) : keel_arena_alloc(w->arena, count, size);
}

static const char **text_in(const keel_type *type, void *at) {
    if (type->form == KEEL_FORM_STRING) return at;
    keel_value *value = type->form == KEEL_FORM_VALUE ? at : NULL;
    return value && value->type == KEEL_STRING ? &value->text : NULL;
}

static void free_text(const keel_field *field, const char *text) {
    if (field->owned && text != field->initial_text) free((void *)text);
}

static void get_fields(walk *w, const keel_datum *group, const keel_type *type, char *object);

static keel_fit get_leaf(const walk *w, member m, const keel_datum *datum, const keel_type *type,
                         void *at) {
    if (keel_type_is_keels(m.owner) && !keel_leaf_is_allowed(datum, m.field, type, at)) {
        keel_report(w->loader->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "%s.%s is out of its range, so it is reset", m.owner->name, m.field->name);
        return KEEL_FITS;
    }
    const char **text = text_in(type, at), *old = text ? *text : NULL;
    keel_fit fit = keel_get_leaf(datum, type, at);
    const char *word = keel_get_text(datum, NULL);
    if (fit == KEEL_UNFIT && word && datum->c_type == keel_c_type(type)) {
        keel_report(w->loader->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "%s.%s can no longer be \"%s\", so it is reset", m.owner->name, m.field->name,
                    word);
        return KEEL_FITS;
    }
    if (fit == KEEL_UNFIT) return fit;
    text = text_in(type, at);
    if (text) *text = keep_text(w, m, *text);
    if (!w->loader->is_borrowed) free_text(m.field, old);
    return fit;
}

static const keel_type *variant_type(const walk *w, member m, const char *name) {
    const keel_loader *loader = w->loader;
    for (size_t i = 0; loader->configs && m.field->family; i++) {
        const keel_type *type = keel_configs_variant(loader->configs, m.field->family, i);
        if (!type) break;
        if (keel_same(type->name, name)) return type;
    }
    return loader->find_type ? loader->find_type(loader->user, name) : NULL;
}

static keel_fit get_direct(walk *w, member m, const keel_datum *datum, const keel_type *type,
                           void *at);

static void *make(const walk *w, const keel_type *type) {
    void *object = keel_arena_alloc(w->arena, 1, KEEL_MAX(type->size, 1));
    keel_type_init(type, object);
    return object;
}

static keel_fit get_variant(walk *w, member m, const keel_datum *datum, keel_variant *variant) {
    if (is_null(datum)) {
        *variant = (keel_variant){0};
        return KEEL_FITS;
    }
    if (datum->form != KEEL_DATUM_GROUP || datum->count != 1) return KEEL_UNFIT;
    const keel_type *type = variant_type(w, m, datum->first->name);
    if (!type) {
        keel_report(w->loader->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "%s.%s held the type %s, which is gone, so it is reset", m.owner->name,
                    m.field->name, datum->first->name);
        return KEEL_FITS;
    }
    if (is_null(datum->first) && keel_type_is_keels(m.owner)) return KEEL_UNFIT;
    void *data = is_null(datum->first) ? NULL : make(w, type);
    *variant = (keel_variant){type, data};
    return data ? get_direct(w, m, datum->first, type, data) : KEEL_FITS;
}

static keel_fit get_direct(walk *w, member m, const keel_datum *datum, const keel_type *type,
                           void *at) {
    if (keel_type_is_leaf(type)) return get_leaf(w, m, datum, type, at);
    if (type->form == KEEL_FORM_VARIANT) return get_variant(w, m, datum, at);
    if (datum->form != KEEL_DATUM_GROUP) return KEEL_UNFIT;
    get_fields(w, datum, type, at);
    return KEEL_FITS;
}

static keel_fit get_reference(const walk *w, const keel_datum *datum, const keel_kind_desc *kind,
                              const void **at) {
    if (!keel_same(keel_get_text(datum, "kind"), kind->name)) return KEEL_UNFIT;
    const keel_config *config = keel_get_config(w->loader, datum);
    if (config) *at = config->data;
    return KEEL_FITS;
}

/* What makes nodes and their looks is found by the config round its struct, which a copy lacks. */
static bool may_be_copy(const keel_kind_desc *kind) {
    static const char *const whole[] = {"actor", "scene", "model", "material", "shader"};
    for (size_t i = 0; i < KEEL_COUNT(whole); i++) {
        if (keel_same(kind->name, whole[i])) return false;
    }
    return true;
}

static keel_fit get_pointer(walk *w, member m, const keel_datum *datum, const void **at) {
    const keel_type *type = m.field->type();
    if (is_null(datum)) {
        *at = NULL;
        return KEEL_FITS;
    }
    const keel_configs *configs = w->loader->configs;
    const keel_kind_desc *kind = configs ? keel_configs_kind_of(configs, type) : NULL;
    bool is_copy = kind && w->loader->copies && keel_get_member(datum, "#") && may_be_copy(kind);
    if (kind && !is_copy) return get_reference(w, datum, kind, at);
    if (datum->form == KEEL_DATUM_UNSIGNED && !datum->c_type) {
        const target *met =
            datum->whole ? keel_map_get(&w->met, &datum->whole, sizeof datum->whole) : &w->top;
        if (!met || met->type != type) return KEEL_UNFIT;
        *at = met->object;
        return KEEL_FITS;
    }
    target made = {make(w, type), type};
    if (is_copy) made.object = keel_arena_copy(w->loader->copies, made.object, type->size);
    uint64_t number = keel_get_unsigned(datum, "#");
    keel_map_put(&w->met, &number, sizeof number)->value =
        keel_arena_copy(w->arena, &made, sizeof made);
    w->copies += is_copy;
    keel_fit fit = get_direct(w, m, datum, type, made.object);
    w->copies -= is_copy;
    if (fit != KEEL_UNFIT) *at = made.object;
    return fit;
}

static keel_fit get_item(walk *w, member m, const keel_datum *datum, void *at) {
    if (m.field->indirect) return get_pointer(w, m, datum, at);
    return get_direct(w, m, datum, m.field->type(), at);
}

static void free_owned(const keel_field *field, void *at);

static void free_item(const keel_field *field, void *at) {
    const keel_type *type = field->type();
    const char **text = field->indirect ? NULL : text_in(type, at);
    if (text) free_text(field, *text);
    for (size_t i = 0; !field->indirect && i < type->field_count; i++)
        free_owned(&type->fields[i], (char *)at + type->fields[i].offset);
}

static void free_owned(const keel_field *field, void *at) {
    if (field->container == KEEL_CONTAINER_NONE) {
        free_item(field, at);
        return;
    }
    if (!field->owned) return;
    keel_items items = keel_items_load(field, at);
    for (size_t i = 0; items.items && i < items.count; i++) {
        free_item(field, (char *)items.items + i * keel_item_size(field));
        if (items.keys) free((void *)items.keys[i]);
    }
    free(items.items);
    free((void *)items.keys);
}

void keel_free_owned(const keel_type *type, void *object, const void *base) {
    for (const keel_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        void *at = (char *)object + field->offset;
        const void *was = (const char *)base + field->offset;
        bool single = field->container == KEEL_CONTAINER_NONE;
        if (single && !field->indirect && field->type()->form == KEEL_FORM_STRUCT) {
            keel_free_owned(field->type(), at, was);
        } else if (field->owned &&
                   memcmp(at, was, single ? keel_item_size(field) : sizeof(void *)) != 0) {
            free_owned(field, at);
        }
    }
}

static bool is_map(const keel_datum *list) {
    KEEL_EACH_MEMBER (entry, list) {
        if (!keel_get_text(entry, "key") || !keel_get_member(entry, "value")) return false;
    }
    return true;
}

/* No file can leave an item of a list of texts unset, so Keel's own code does not look for that. */
static bool lacks_a_text(member m, const keel_datum *list) {
    if (!keel_type_is_keels(m.owner) || m.field->type()->form != KEEL_FORM_STRING) return false;
    KEEL_EACH_MEMBER (entry, list) {
        if (!keel_get_text(entry, m.field->container == KEEL_CONTAINER_MAP ? "value" : NULL))
            return true;
    }
    return false;
}

static keel_fit get_items(walk *w, member m, const keel_datum *list, void *at) {
    bool keyed = m.field->container == KEEL_CONTAINER_MAP;
    if (list->form != KEEL_DATUM_LIST || (keyed && !is_map(list)) || lacks_a_text(m, list))
        return KEEL_UNFIT;
    size_t size = keel_item_size(m.field);
    keel_items items = {.items = keep_block(w, m, list->count, size)};
    if (keyed) items.keys = keep_block(w, m, list->count, sizeof *items.keys);
    keel_fit worst = KEEL_FITS;
    KEEL_EACH_MEMBER (entry, items.items ? list : NULL) {
        void *item = (char *)items.items + items.count * size;
        if (!m.field->indirect) keel_type_init(m.field->type(), item);
        if (items.keys) items.keys[items.count] = keep_text(w, m, keel_get_text(entry, "key"));
        keel_fit fit = get_item(w, m, keyed ? keel_get_member(entry, "value") : entry, item);
        worst = KEEL_MAX(worst, fit);
        items.count++;
    }
    if (!w->loader->is_borrowed) free_owned(m.field, at);
    keel_items_store(m.field, at, items);
    return worst;
}

/* A struct's field may have the name of one in its base. They were stored in order, so the next
 * member is tried first. */
static void get_fields_from(walk *w, const keel_datum *group, const keel_datum **next, member m,
                            const keel_type *type, char *object) {
    for (size_t i = 0; i < type->field_count; i++) {
        m.field = &type->fields[i];
        char *at = object + m.field->offset;
        if (m.field->injected || !m.field->type()->size) continue;
        /* Only the outermost of Keel's configs has a state, and nothing would free another's. */
        if (m.field->state && w->copies && keel_type_is_keels(m.owner)) continue;
        if (!m.field->name) {
            get_fields_from(w, group, next, m, m.field->type(), at);
            continue;
        }
        const keel_datum *datum = *next;
        if (!datum || !keel_same(datum->name, m.field->name))
            datum = keel_get_member(group, m.field->name);
        if (!datum) continue;
        *next = datum->next;
        bool single = m.field->container == KEEL_CONTAINER_NONE;
        warn(w, m, single ? get_item(w, m, datum, at) : get_items(w, m, datum, at));
    }
}

static void get_fields(walk *w, const keel_datum *group, const keel_type *type, char *object) {
    const keel_datum *next = group->first;
    get_fields_from(w, group, &next, (member){.owner = type}, type, object);
}

void keel_get_object(const keel_loader *loader, const keel_datum *datum, const keel_type *type,
                     void *object) {
    if (!datum) return;
    walk w = {.loader = loader,
              .arena = loader->arena ? loader->arena : &loader->keep->arena,
              .top = {object, type}};
    member whole = {type, &(keel_field){.name = "value", .min = -DBL_MAX, .max = DBL_MAX}};
    warn(&w, whole, get_direct(&w, whole, datum, type, object));
    keel_map_free(&w.met);
}
