/* Turns libyaml's errors into messages that name the usual cause. */
#ifndef KEEL_CONFIG_YAML_ERRORS_H
#define KEEL_CONFIG_YAML_ERRORS_H

#include <keel/base.h>

#include <yaml.h>

void keel_yaml_explain(const yaml_parser_t *parser, const keel_source *source, keel_diag *diag);

#define KEEL_FALSE_SPACE_MESSAGE "YAML does not take a no-break space for a space; type a plain one"

/* The no-break space that indents a key or follows its colon, as pasted text may have; or NULL. */
const char *keel_yaml_false_space(const char *key);

#endif
