#include <keel/base.h>

int main(void) { return puts("keel " KEEL_VERSION) < 0; }
