/* Says where two censuses part. */
#include "app/replay/census.h"
#include "base/diag.h"

enum { MOST_NOTES = 6 };

typedef struct {
    keel_diag *diag;
    size_t count;
} notes;

static bool has_room(notes *said) { return said->count++ < MOST_NOTES; }

static void compare_field(notes *said, const char *subject, const keel_datum *recorded,
                          const keel_datum *now) {
    keel_difference found;
    if (!keel_datum_same(recorded, now, &found) && has_room(said)) {
        const char *rest = keel_text_get(&found.path);
        keel_report(said->diag, KEEL_NOTE, KEEL_NOWHERE, "%s: %s%s%s is %s, and was recorded as %s",
                    subject, (recorded ? recorded : now)->name, *rest && *rest != '[' ? "." : "",
                    rest, keel_text_get(&found.right), keel_text_get(&found.left));
    }
    keel_difference_free(&found);
}

static void compare_subject(notes *said, const keel_datum *recorded, const keel_datum *now) {
    if (keel_datum_same(recorded, now, NULL)) return;
    KEEL_EACH_MEMBER (field, recorded)
        compare_field(said, now->name, field, keel_get_member(now, field->name));
    KEEL_EACH_MEMBER (field, now) {
        if (!keel_get_member(recorded, field->name)) compare_field(said, now->name, NULL, field);
    }
}

bool keel_census_explain(const keel_snapshot *recorded, const keel_snapshot *now, keel_diag *diag) {
    notes said = {diag, 0};
    keel_map unmet = {0};
    KEEL_EACH_MEMBER (subject, &now->root)
        keel_map_put_text(&unmet, subject->name)->value = (void *)subject;
    KEEL_EACH_MEMBER (subject, &recorded->root) {
        const keel_datum *met = keel_map_remove_text(&unmet, subject->name);
        if (met) {
            compare_subject(&said, subject, met);
        } else if (has_room(&said)) {
            keel_report(diag, KEEL_NOTE, KEEL_NOWHERE, "%s was recorded, and is not there",
                        subject->name);
        }
    }
    for (size_t i = 0; i < unmet.count; i++) {
        if (has_room(&said))
            keel_report(diag, KEEL_NOTE, KEEL_NOWHERE, "%s is there, and was not recorded",
                        unmet.entries[i].key);
    }
    keel_map_free(&unmet);
    if (said.count > MOST_NOTES)
        keel_report(diag, KEEL_NOTE, KEEL_NOWHERE, "and %zu more", said.count - MOST_NOTES);
    return said.count > 0;
}
