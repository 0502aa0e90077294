/* Tells which edition of its code is running, from a timer that must outlast a swap. */
#include "edition.h"

#include <keel/keel.h>

static void tell(void *world, keel_timer timer) {
    (void)timer;
    keel_tree *tree = keel_world_tree(world);
    keel_scope_put(tree, keel_tree_root(tree), "edition", keel_number(EDITION));
}

static void begin(keel_context *context, void *self, const void *event) {
    (void)self, (void)event;
    keel_loop_every(keel_get(context, KEEL_TYPE_OF(keel_loop)), 0.01, tell,
                    keel_get(context, KEEL_TYPE_OF(keel_world)));
}

void keel_game(keel_context *context) {
    keel_listen(context, KEEL_TYPE_OF(keel_started), begin, NULL);
}
