#include "editor/drafts/history.h"

#include "base/text.h"

enum { MOST_STEPS = 1000, MOST_BYTES = 256 << 20 };

keel_turn *keel_undo_step_put(keel_undo_step *step, const char *path, const keel_bytes *before,
                              const keel_bytes *after) {
    keel_map_entry *entry = keel_map_put_text(&step->turns, path);
    keel_turn *turn = entry->value;
    if (!turn) {
        turn = entry->value = keel_alloc(1, sizeof *turn);
        turn->before = keel_retain(before);
    }
    keel_bytes *old = turn->after;
    turn->after = keel_retain(after);
    keel_release(old);
    return turn;
}

bool keel_undo_step_changes_anything(const keel_undo_step *step) {
    for (size_t i = 0; i < step->turns.count; i++) {
        const keel_turn *turn = step->turns.entries[i].value;
        if (!keel_bytes_equal(turn->before, turn->after)) return true;
    }
    return false;
}

void keel_undo_step_free(keel_undo_step *step) {
    for (size_t i = 0; i < step->turns.count; i++) {
        keel_turn *turn = step->turns.entries[i].value;
        keel_release(turn->before);
        keel_release(turn->after);
        keel_release(turn->old_base);
        keel_release(turn->new_base);
        free(turn);
    }
    keel_map_free(&step->turns);
    free(step->label);
    free(step->merge);
    *step = (keel_undo_step){0};
}

void keel_history_drop(keel_history *history, size_t index) {
    keel_undo_step *step = &history->steps.items[index];
    keel_undo_step_free(step);
    memmove(step, step + 1, (--history->steps.count - index) * sizeof *step);
    history->done -= index < history->done;
}

/* One step's `before` is mostly another's `after`, so this counts each version about once. */
static size_t weight(const keel_undo_step *step) {
    size_t bytes = 0;
    for (size_t i = 0; i < step->turns.count; i++) {
        const keel_turn *turn = step->turns.entries[i].value;
        bytes += turn->before ? turn->before->size : 0;
    }
    return bytes;
}

static void forget_oldest(keel_history *history) {
    size_t bytes = 0;
    for (size_t i = 0; i < history->steps.count; i++) bytes += weight(&history->steps.items[i]);
    while (history->steps.count > MOST_STEPS || (history->steps.count > 1 && bytes > MOST_BYTES)) {
        bytes -= weight(&history->steps.items[0]);
        keel_history_drop(history, 0);
    }
}

/* Not if the disk changed a file in between, or undoing the two would undo that as well. */
static bool continues(const keel_undo_step *last, const keel_undo_step *step) {
    bool same = step->merge && keel_same(last->merge, step->merge);
    for (size_t i = 0; same && i < step->turns.count; i++) {
        const keel_turn *next = step->turns.entries[i].value;
        const keel_turn *earlier = keel_map_get_text(&last->turns, step->turns.entries[i].key);
        same = !earlier || keel_bytes_equal(earlier->after, next->before);
    }
    return same;
}

void keel_history_add(keel_history *history, keel_undo_step *step) {
    while (history->steps.count > history->done)
        keel_history_drop(history, history->steps.count - 1);
    keel_undo_step *last = history->done ? &KEEL_LAST(history->steps) : NULL;
    if (history->sealed || !last || !continues(last, step)) {
        KEEL_PUSH(history->steps, *step);
        *step = (keel_undo_step){0};
        history->done++;
        history->sealed = false;
        forget_oldest(history);
        return;
    }
    for (size_t i = 0; i < step->turns.count; i++) {
        const keel_turn *turn = step->turns.entries[i].value;
        keel_undo_step_put(last, step->turns.entries[i].key, turn->before, turn->after);
    }
    keel_undo_step_free(step);
    if (!keel_undo_step_changes_anything(last)) {
        keel_history_drop(history, history->done - 1);
        history->sealed = true;
    }
}

void keel_history_free(keel_history *history) {
    for (size_t i = 0; i < history->steps.count; i++) keel_undo_step_free(&history->steps.items[i]);
    KEEL_ARRAY_FREE(history->steps);
}
