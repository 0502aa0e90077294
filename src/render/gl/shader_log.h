/* Turns a driver's log into messages at the lines of a user's file. */
#ifndef KEEL_RENDER_GL_SHADER_LOG_H
#define KEEL_RENDER_GL_SHADER_LOG_H

#include <keel/base.h>

/* Drivers agree on little but line numbers, so these are added to those of the user's code, and of
 * the code that calls it. */
enum { KEEL_GL_USER_LINES = 1000000, KEEL_GL_CALLER_LINES = 2000000 };

/* Reports at least one error. */
void keel_gl_report_log(const char *log, const keel_source *source, keel_diag *diag);

#endif
