#include "app/pack.h"

#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"

#include <jansson.h>

static bool holds_code(const keel_vfs *vfs) {
    keel_paths *files = keel_vfs_list(vfs, "src");
    bool any = false;
    for (size_t i = 0; i < files->count; i++) any |= keel_has_extension(files->items[i], ".c");
    keel_release(files);
    return any;
}

bool keel_pack_read_label(const keel_vfs *vfs, const char *name, keel_pack_label *label,
                          keel_diag *diag) {
    bool is_zip = !vfs->mounts.items[0]->system_folder;
    *label = (keel_pack_label){.needs_code = is_zip && holds_code(vfs)};
    if (keel_vfs_info(vfs, KEEL_PACK_LABEL).kind != KEEL_ENTRY_FILE) return true;
    keel_bytes *file =
        keel_vfs_read_within(vfs, KEEL_PACK_LABEL, KEEL_TEXT_LIMIT, KEEL_IN_FILE(name), diag);
    keel_bytes *text = keel_bytes_decode(file, NULL);
    keel_release(file);
    if (!text) return false;
    json_t *json = json_loadb(text->data, text->size, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    label->is_sealed = is_zip;
    label->needs_code |= json_is_true(json_object_get(json, "needs_code"));
    json_decref(json);
    keel_release(text);
    if (format < 1)
        return KEEL_FAIL(diag, KEEL_IN_FILE(name),
                         "its " KEEL_PACK_LABEL " is damaged; pack the project again");
    return format <= KEEL_PACK_FORMAT ||
           KEEL_FAIL(diag, KEEL_IN_FILE(name),
                     "this pack has format %lld, and Keel " KEEL_VERSION
                     " reads up to format %d; it needs a newer Keel",
                     (long long)format, KEEL_PACK_FORMAT);
}

char *keel_pack_write_label(bool needs_code) {
    keel_text text = {0};
    keel_text_format(&text, "{\"format\": %d, \"needs_code\": %s}\n", KEEL_PACK_FORMAT,
                     needs_code ? "true" : "false");
    return text.bytes;
}
