/* Following a live run by the table that it writes. */
#ifndef KEEL_TESTS_REPLAY_AWAIT_H
#define KEEL_TESTS_REPLAY_AWAIT_H

/* Waits until the file at a system path holds `part`. */
void await_in_file(const char *path, const char *part);

#endif
