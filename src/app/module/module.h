/* A project's C, compiled and loaded into this process. */
#ifndef KEEL_APP_MODULE_MODULE_H
#define KEEL_APP_MODULE_MODULE_H

#include <keel/app.h>

#include "app/module/compiler.h"

typedef struct keel_module keel_module;

/* Builds and loads the C files under src/ in the project's own folder; those of mounts are never
 * looked at. Returns false, with a message, if that fails. `*module` is NULL if there is no C. */
bool keel_module_open(const keel_vfs *vfs, keel_module **module, keel_diag *diag);

/* The same in two steps. Any thread may take the first, for a project in this system folder. */
bool keel_module_build(const char *folder, const atomic_bool *stop, keel_module **module,
                       keel_diag *diag);
bool keel_module_load(keel_module *module, keel_diag *diag);

/* Whether building the same C again would find it, and compile nothing. */
bool keel_module_is_cached(const keel_module *module);

/* Whether they are the same code. Either may be NULL. */
bool keel_module_same(const keel_module *a, const keel_module *b);

/* Links the same C, if there is any, and `libraries` into a program at an absolute system path. */
bool keel_module_link(const keel_vfs *vfs, const char *program, keel_words libraries,
                      keel_diag *diag);

/* Nothing may point into it any more: no function, type or text. Accepts NULL. */
void keel_module_close(keel_module *module);

/* Its keel_game. */
keel_game_fn *keel_module_game(const keel_module *module);

#endif
