/* Turns libyaml's errors into messages that name the usual cause. */
#ifndef KEEL_CONFIG_YAML_ERRORS_H
#define KEEL_CONFIG_YAML_ERRORS_H

#include <keel/base.h>

#include <yaml.h>

void keel_yaml_explain(const yaml_parser_t *parser, const keel_source *source, keel_diag *diag);

#endif
