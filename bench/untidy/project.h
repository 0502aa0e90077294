#ifndef KEEL_BENCH_UNTIDY_PROJECT_H
#define KEEL_BENCH_UNTIDY_PROJECT_H

/* Writes the untidy scene's actors, meshes and camera into a folder. Actor 7 is named "a7". */
void untidy_write_project(const char *folder);

#endif
