/* Where the system has a game keep what it writes for its player. */
#ifndef KEEL_PLATFORM_USER_FOLDER_H
#define KEEL_PLATFORM_USER_FOLDER_H

#include <keel/base.h>

/* Makes the folder if need be. Its path ends with a separator, and the caller frees it. NULL, with
 * a message, if it cannot be made. */
char *keel_user_folder(const char *game, keel_diag *diag);

#endif
