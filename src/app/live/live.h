/* Live C: builds the game's code as it is saved, and swaps it in between ticks. */
#ifndef KEEL_APP_LIVE_LIVE_H
#define KEEL_APP_LIVE_LIVE_H

#include <keel/app.h>

typedef struct keel_live keel_live;

/* NULL unless the app reloads, and compiles its project's C. The rest accept NULL. */
keel_live *keel_live_create(keel_app *app);
void keel_live_destroy(keel_live *live);

/* Is told of each batch of changed files, and returns whether it has taken them over. It does so
 * while new code is on its way, since they may make sense only with that. */
bool keel_live_takes(keel_live *live, const char *const *paths, size_t count);

/* Takes in a build that has ended. It must be called between frames. */
void keel_live_poll(keel_live *live);

bool keel_is_c_file(const char *path);

#endif
