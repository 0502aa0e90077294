/* What the routes that list, make, rename and delete configs and files share. */
#ifndef KEEL_EDITOR_BROWSE_BROWSE_H
#define KEEL_EDITOR_BROWSE_BROWSE_H

#include "editor/browse/entries.h"
#include "editor/route.h"
#include "refs/rename.h"

keel_route_fn keel_browse_list, keel_browse_uses, keel_browse_create, keel_browse_rename,
    keel_browse_delete;

/* The project's files, without its C and its builds. The resource configs among them are taken in,
 * used or not. The caller releases it. */
keel_paths *keel_browse_survey(keel_project *project);

/* {kind, name, owner?} */
json_t *keel_browse_subject(const keel_config_site *site);

/* The config or the file that a request's subject is. A resource config is both. False, with a
 * message, if there is none. */
bool keel_browse_find(keel_exchange *exchange, const json_t *subject, keel_named *found);

static inline const char *keel_browse_name(keel_named named) {
    return named.path ? named.path : named.site->name;
}

static inline const char *keel_browse_file(keel_named named) {
    return named.path ? named.path : named.site->yaml->source->path;
}

/* The way to a config's body from the root of its file, which the caller frees. */
keel_steps keel_browse_steps(const keel_config_site *site);

/* Whether the loaded configs are what the files say, so that no use of a name can be hidden. If
 * not, it says that nothing was `done`. */
bool keel_browse_is_current(keel_exchange *exchange, const char *done);

/* Whether it is the scene that is running, whose name a reload must find. */
bool keel_browse_is_running(const keel_editor *editor, keel_named named);

/* False, with the reason, if a file cannot be changed or made. */
bool keel_browse_may_write(keel_exchange *exchange, const char *path);

/* Makes a plan's edits, as one undo step. */
bool keel_browse_apply_renaming(keel_exchange *exchange, const keel_renaming *plan,
                                const char *label);

/* Whether a use names it, or names from elsewhere a config that is defined in it. */
bool keel_browse_needs(const keel_use *use, keel_named named);

/* Whether a use is in the config or the file that it names, and so would go with it. */
bool keel_browse_is_inside(const keel_use *use, keel_named named);

/* Whether the uses of a config, which may be NULL, would find one of its name further out. */
bool keel_browse_hides_another(const keel_index *index, const keel_config_site *site);

#endif
