#include "editor/drafting.h"

#include <sys/stat.h>

const char *drafting_row(int a, int b, int c) {
    return test_format(SCENE "   a: {position: [%d, 0, 0]} # First.\n"
                             "   b: {position: [%d, 0, 0]}\n"
                             "   c: {position: [%d, 0, 0]}\n",
                       a, b, c);
}

double drafting_x(desk *at, const char *node) {
    require(at->editor->app);
    play game = {.world = at->editor->app->world, .tree = at->editor->app->world->tree};
    return keel_node_world_position(game.world, play_node(&game, node)).x;
}

const char *drafting_text(desk *at, const char *file) {
    return desk_text(desk_call(at, "source/read", "{'file': '%s'}", file), "text");
}

const char *drafting_apply(desk *at, keel_draft_change change) {
    keel_diag diag = {0};
    bool done = keel_drafts_apply(at->editor, &change, &diag);
    const char *said = test_said(&diag);
    keel_diag_clear(&diag);
    require(done == !*said);
    return said;
}

const char *drafting_write(desk *at, const char *file, const char *text) {
    return drafting_apply(at, (keel_draft_change){"Write", EDITS({file, .text = TEXT(text)})});
}

bool drafting_on_disk(const char *folder, const char *path) {
    struct stat status;
    return lstat(test_format("%s/%s", folder, path), &status) == 0;
}
