#include "wire/rig.h"

Rig rig;

KEEL_TYPE(Ping, KEEL_FIELD(value));
KEEL_OPAQUE(Pong);

keel_context *rig_begin(void) {
    rig = (Rig){0};
    rig.tree = keel_tree_create(&rig.diag);
    rig.top = keel_tree_root(rig.tree);
    rig.root = keel_context_create(&(keel_context_desc){.diag = &rig.diag});
    require(keel_context_attach(rig.root, rig.tree, rig.top));
    return rig.root;
}

void rig_end(void) {
    keel_context_destroy(rig.root);
    keel_tree_destroy(rig.tree);
    assert_silent(&rig.diag);
    keel_diag_clear(&rig.diag);
}

keel_scope rig_scope(keel_scope parent) {
    return keel_scope_create(rig.tree, &(keel_scope_desc){.parent = parent});
}

keel_context *rig_nest(keel_context *parent, keel_scope scope) {
    keel_context *context = keel_context_create(&(keel_context_desc){.parent = parent});
    require(context && (!scope.slot || keel_context_attach(context, rig.tree, scope)));
    return context;
}

void note(const char *format, ...) {
    size_t used = strlen(rig.log);
    require(used + 64 < sizeof rig.log);
    if (used) rig.log[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rig.log + used, sizeof rig.log - used, format, arguments);
    va_end(arguments);
}

bool ping(keel_context *context, int value) { return KEEL_DISPATCH(context, Ping, .value = value); }
bool pong(keel_context *context) { return keel_dispatch(context, T(Pong), NULL); }
int value_of(const void *event) { return ((const Ping *)event)->value; }

void say_a(HANDLER) { note("a%d", value_of(event)); }
void say_b(HANDLER) { note("b%d", value_of(event)); }
void say_c(HANDLER) { note("c%d", value_of(event)); }
