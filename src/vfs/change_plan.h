/* The list of a change's renames, which is on the disk while they are made. */
#ifndef KEEL_VFS_CHANGE_PLAN_H
#define KEEL_VFS_CHANGE_PLAN_H

#include "vfs/changes.h"

/* Makes it, empty and locked, once any other has ended or been finished. */
void keel_change_plan_open(keel_changes *changes);

/* Gives 0, or a libuv error. */
int keel_change_plan_write(keel_changes *changes);

void keel_change_plan_close(keel_changes *changes);

#endif
