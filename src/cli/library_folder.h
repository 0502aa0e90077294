#ifndef KEEL_CLI_LIBRARY_FOLDER_H
#define KEEL_CLI_LIBRARY_FOLDER_H

#include "base/memory.h"

/* The folder of the libraries that came with the running command, whether it is installed or in a
 * build tree. If they are gone, where they would be installed. */
const char *keel_library_folder(keel_arena *arena);

#endif
