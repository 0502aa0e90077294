/* All of Keel. A program on keel-core alone includes the headers it needs instead.
 * docs/api.md has the rules that every header keeps: names, ownership, failure and threads. */
#ifndef KEEL_KEEL_H
#define KEEL_KEEL_H

#include <keel/app.h>
#include <keel/kit/behavior.h>
#include <keel/kit/ground.h>
#include <keel/kit/handlers.h>
#include <keel/kit/interface.h>
#include <keel/kit/physics.h>
#include <keel/kit/sound.h>
#include <keel/kit/vector.h>

#endif
