/* The parts of JSON that libyaml does not read. */
#ifndef KEEL_CONFIG_JSON_H
#define KEEL_CONFIG_JSON_H

#include <stddef.h>

/* Rewrites JSON in place as YAML that means the same, with everything at its old line and column.
 * A tab between values becomes a space. `\ud83d\ude00` becomes `\U0001F600\0`. */
void keel_json_respell(char *text);

/* Takes the NULs that the respelling added out of a parsed string. Returns its new size. */
size_t keel_json_restore(char *text, size_t size);

#endif
