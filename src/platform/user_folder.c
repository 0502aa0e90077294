#include "platform/user_folder.h"

#include "base/diag.h"
#include "base/memory.h"

#include <SDL.h>

char *keel_user_folder(const char *game, keel_diag *diag) {
    char *name = keel_copy_text(game && *game ? game : "Keel");
    if (*name == '.') *name = '_';
    for (char *at = name; (at = strpbrk(at, "/\\:*?\"<>|"));) *at = '_';
    char *found = SDL_GetPrefPath("", name), *folder = keel_copy_text(found);
    if (!found)
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "cannot make a folder for saves: %s",
                    SDL_GetError());
    SDL_free(found);
    free(name);
    return folder;
}
