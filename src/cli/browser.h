#ifndef KEEL_CLI_BROWSER_H
#define KEEL_CLI_BROWSER_H

#include <stdbool.h>

/* Hands an address to the program that BROWSER names, or else to the desktop, and does not wait.
 * False if there is no display, or no such program. */
bool keel_browser_open(const char *address);

#endif
