#include "scope/names.h"

#include "base/memory.h"

#include <stdlib.h>

/* So that a name that comes and goes allocates nothing. */
enum { SPARE_NAMES = 256 };

keel_name *keel_names_put(keel_names *names, const char *text, size_t size) {
    keel_map_entry *entry = keel_map_put(&names->all, text, size);
    if (entry->value) return entry->value;
    keel_name *name = keel_alloc(1, sizeof *name + size + 1);
    memcpy(name->text, text, size);
    return entry->value = name;
}

static void sweep(keel_names *names) {
    for (size_t i = names->all.count; i-- > 0;) {
        const keel_map_entry *entry = &names->all.entries[i];
        const keel_name *name = entry->value;
        if (!name->holders) free(keel_map_remove(&names->all, entry->key, entry->key_size));
    }
    names->sweep_at = names->all.count * 2 + SPARE_NAMES;
}

const char *keel_names_hold(keel_names *names, const char *text) {
    keel_name *name = keel_names_put(names, text, strlen(text));
    name->holders++;
    if (names->all.count >= names->sweep_at) sweep(names);
    return name->text;
}

void keel_names_free(keel_names *names) {
    for (size_t i = 0; i < names->all.count; i++) free(names->all.entries[i].value);
    keel_map_free(&names->all);
}
