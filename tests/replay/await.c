#include "replay/await.h"

#include "support/test.h"
#include "vfs/disk.h"

enum { PAUSE_MS = 10, MOST_PAUSES = 12000 };

void await_in_file(const char *path, const char *part) {
    keel_text text = {0};
    bool found = false;
    for (int i = 0; !found && i < MOST_PAUSES; i++) {
        uv_sleep(PAUSE_MS);
        found = !keel_disk_read(path, &text) && strstr(keel_text_get(&text), part);
    }
    keel_text_free(&text);
    require(found);
}
