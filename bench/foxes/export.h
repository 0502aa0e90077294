#ifndef KEEL_BENCH_EXPORT_H
#define KEEL_BENCH_EXPORT_H

/* Writes a folder's model to `path`, as a `.kmesh`. */
void export_model(const char *folder, const char *name, const char *path);

#endif
