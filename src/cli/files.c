/* The files that commands open and write. */
#include "base/diag.h"
#include "cli/cli.h"
#include "vfs/replace.h"

#include <errno.h>
#include <uv.h>

static bool has_settings(keel_call *call, const char *full, size_t folder_size) {
    uv_fs_t request;
    const char *path =
        keel_arena_format(&call->arena, "%.*s/" KEEL_SETTINGS_FILE, (int)folder_size, full);
    bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    return exists;
}

bool keel_call_locate(keel_call *call, const char *file, const char **root, const char **path) {
    uv_fs_t request;
    int failure = uv_fs_realpath(NULL, &request, file, NULL);
    const char *full = failure ? NULL : keel_arena_text(&call->arena, request.ptr);
    uv_fs_req_cleanup(&request);
    if (!full)
        return KEEL_FAIL(&call->diag, KEEL_IN_FILE(file), "cannot open it: %s",
                         uv_strerror(failure));
    size_t split = 0;
    for (size_t at = strlen(full); at-- > 0;) {
        if (full[at] != '/' && full[at] != '\\') continue;
        bool is_project = has_settings(call, full, at);
        if (!split || is_project) split = at + 1;
        if (is_project) break;
    }
    *root = keel_arena_copy(&call->arena, full, split);
    *path = full + split;
    return true;
}

/* 15 digits keep 0.1 from reading 0.10000000000000001, but not every number survives them. */
char *keel_json_exact_text(const json_t *json, bool indented) {
    size_t flags = JSON_ENCODE_ANY | (indented ? JSON_INDENT(2) : 0);
    for (size_t digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        char *text = json_dumps(json, flags | JSON_REAL_PRECISION(digits));
        json_t *again = text ? json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
        bool exact = json_equal(json, again);
        json_decref(again);
        if (exact) return text;
        free(text);
    }
    return json_dumps(json, flags);
}

bool keel_print(const char *bytes, size_t size, keel_diag *diag) {
    errno = 0;
    fwrite(bytes, 1, size, stdout);
    bool written = !fflush(stdout) && !ferror(stdout);
    int failure = written ? 0 : errno ? uv_translate_sys_error(errno) : UV_EIO;
    clearerr(stdout);
    return keel_disk_wrote("standard output", failure, diag);
}

bool keel_call_write_json(keel_call *call, json_t *json, const char *path) {
    char *text = keel_json_exact_text(json, json_is_object(json));
    json_decref(json);
    if (!text)
        return KEEL_FAIL(&call->diag, KEEL_NOWHERE, "the result holds text that is not UTF-8");
    const char *line = keel_arena_format(&call->arena, "%s\n", text);
    bool written = keel_same(path, "-")
                       ? keel_print(line, strlen(line), &call->diag)
                       : keel_file_replace(path, line, strlen(line), 0, &call->diag);
    free(text);
    return written;
}
