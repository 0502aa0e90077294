/* Names for functions and types that mean the same in another build of the game, and back.
 *
 * A function is `walk`, or `game.c:walk` if it is static, with `#2` after it in the second file of
 * that name to have one. So the name is the same in a loaded module and in a linked program.
 *
 * Names come from files, so none leads to a function of Keel's own. */
#ifndef KEEL_REFLECT_CODE_H
#define KEEL_REFLECT_CODE_H

#include <keel/reflect.h>

typedef struct keel_code keel_code;

/* Any function, once cast. */
typedef void keel_any_fn(void);

/* Knows Keel's own code, the program, and the library that holds `entry`, which may be NULL. A
 * library's file is read now, since it may not stay; a program's when a name is first needed. */
keel_code *keel_code_open(keel_any_fn *entry);
void keel_code_close(keel_code *code); /* Accepts NULL. */

/* It lasts as long as `code`. NULL, with an error that calls the function `what`, if it has none
 * or is not the game's. */
const char *keel_code_name(keel_code *code, keel_any_fn *function, const char *what,
                           keel_diag *diag);

/* For one of Keel's own functions, a name to know it again by among those that are bound; NULL for
 * any other. */
const char *keel_code_label(keel_code *code, keel_any_fn *function);

/* NULL if there is no such function or type. In a library, a function that has moved to another
 * file is found if no other has its name. */
keel_any_fn *keel_code_function(keel_code *code, const char *name);
const keel_type *keel_code_type(keel_code *code, const char *name);

/* Whether what those two do not find is really gone. False, with an error, if the game's code has
 * been stripped of its names. */
bool keel_code_is_named(keel_code *code, keel_diag *diag);

/* Whether the function will go when the game's library is unloaded. */
bool keel_code_is_in_library(const keel_code *code, keel_any_fn *function);

#endif
