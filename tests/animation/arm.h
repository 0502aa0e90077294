/* The arm: a model that moves in every way, all in the plane that CAMERA sees.
 *
 * `upper` is a bone at the origin, and `hand` is one 4 to its right. Three white squares, 2 wide,
 * are a skin round the hand, the rigid node `flag` at (-5, 0), and `face` at (0, -6), whose morph
 * target `Lift` raises it by 3. Each clip is one second long:
 *
 *   Slide   upper goes from x = 0 to 4          Steps   the same, in one step at 0.5 s
 *   Ease    the same, on a level cubic          Up      upper stays at y = 4
 *   Swing   upper turns 90 degrees about Z      Reach   hand stays at 6 from upper
 *   Hoist   flag goes from y = 0 to 6           Nod     Lift goes from 0 to 1
 *   Leave   upper stays at x = -100 */
#ifndef KEEL_TESTS_ANIMATION_ARM_H
#define KEEL_TESTS_ANIMATION_ARM_H

#include "support/play.h"

/* A child `arm` with this animation, and a child `arm/tip` on its hand. */
#define ARM(animation)                                         \
    "   arm:\n    model: arm.kmesh\n    animation: " animation \
    "\n    children: {tip: {bone: hand}}\n"

/* A project with arm.kmesh, ten ticks to a second, and the symbols `mood` ("Slide") and `n` (0). */
const char *arm_project(const char *config);

#define arm_open(children) play_start(arm_project(SCENE children), "null")

#endif
