#include "reflect/code.h"

#include "base/code_image.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"

/* Marks Keel's own functions, and beside a library those of the program too, so that one of the
 * game's that is gone is never taken for a namesake there. */
#define ENGINE_MARK "keel/"
#define TYPE_PREFIX "keel_type_of_"

typedef struct entry {
    keel_image_function function;
    struct entry *namesake; /* The one linked before it. */
    const char *stored_as;  /* NULL until it is asked for. */
    bool is_closed;         /* It is not the game's, and no name leads to it. */
} entry;

typedef struct {
    keel_code_image image;
    bool indexed;
    keel_map by_address, by_name;
} table;

struct keel_code {
    table engine;  /* What holds Keel: the program, or a shared library. */
    table program; /* Empty if that is `engine`. */
    table library; /* What holds the game, if that is neither. */
    table *game;   /* One of those. */
};

static bool is_closed(keel_image_function function) {
    const char *name = function.name;
    bool starts_up = keel_starts_with(name, "__") || keel_same(function.file, "crtstuff.c") ||
                     keel_same(name, "main") || keel_same(name, "_start") ||
                     keel_same(name, "_init") || keel_same(name, "_fini") ||
                     keel_same(name, "atexit");
    /* A linker may name its stubs for other libraries' functions: dlopen$plt, dlopen@plt. */
    if (strpbrk(name, "$@")) return true;
    if (keel_starts_with(name, TYPE_PREFIX)) return false;
    return function.marked || starts_up || keel_starts_with(name, "keel_");
}

static table *indexed(table *t) {
    if (t->indexed) return t;
    t->indexed = true;
    keel_code_image_read(&t->image);
    entry *entries = keel_arena_alloc(&t->image.arena, t->image.functions.count, sizeof *entries);
    for (size_t i = 0; i < t->image.functions.count; i++) {
        keel_image_function function = t->image.functions.items[i];
        entries[i] = (entry){function, .is_closed = is_closed(function)};
        keel_map_entry *at = keel_map_put(&t->by_address, &function.address, sizeof(uintptr_t));
        if (!at->value) at->value = &entries[i];
        if (entries[i].is_closed) continue;
        keel_map_entry *named = keel_map_put_text(&t->by_name, function.name);
        entries[i].namesake = named->value;
        named->value = &entries[i];
    }
    return t;
}

static bool holds(const table *t, keel_any_fn *function) {
    return (uintptr_t)function >= t->image.first && (uintptr_t)function < t->image.end;
}

static table *game_table(keel_code *code, keel_any_fn *entry_point) {
    if (!entry_point) return code->program.image.path ? &code->program : &code->engine;
    if (holds(&code->program, entry_point)) return &code->program;
    bool apart = !holds(&code->engine, entry_point) &&
                 keel_code_image_locate(&code->library.image, (uintptr_t)entry_point);
    return apart ? indexed(&code->library) : &code->engine;
}

keel_code *keel_code_open(keel_any_fn *entry_point) {
    keel_code *code = keel_alloc(1, sizeof *code);
    keel_code_image_locate(&code->engine.image, (uintptr_t)holds);
    keel_code_image *program = &code->program.image;
    if (keel_code_image_locate_program(program) && program->base == code->engine.image.base) {
        keel_code_image_free(program);
        *program = (keel_code_image){0};
    }
    code->game = game_table(code, entry_point);
    return code;
}

static void free_table(table *t) {
    keel_map_free(&t->by_address);
    keel_map_free(&t->by_name);
    keel_code_image_free(&t->image);
}

void keel_code_close(keel_code *code) {
    if (!code) return;
    free_table(&code->engine);
    free_table(&code->program);
    free_table(&code->library);
    free(code);
}

bool keel_code_is_in_library(const keel_code *code, keel_any_fn *function) {
    return holds(&code->library, function);
}

/* Which it is, from 1, among those of its name in files of one name. */
static unsigned long ordinal_of(const entry *e) {
    unsigned long ordinal = 1;
    for (const entry *at = e->namesake; at; at = at->namesake)
        ordinal += keel_same(at->function.file, e->function.file);
    return ordinal;
}

static const char *spell(const keel_code *code, table *t, const entry *e) {
    /* Linkers differ in what they say of an extern function's file. */
    bool is_extern = e->is_closed && keel_starts_with(e->function.name, "keel_");
    const char *file = is_extern ? "" : e->function.file;
    const char *name = keel_arena_format(&t->image.arena, "%s%s%s%s",
                                         t == code->game && !e->is_closed ? "" : ENGINE_MARK, file,
                                         *file ? ":" : "", e->function.name);
    unsigned long ordinal = ordinal_of(e);
    return ordinal > 1 ? keel_arena_format(&t->image.arena, "%s#%lu", name, ordinal) : name;
}

static bool check_named(const table *t, keel_diag *diag) {
    return !t->image.stripped ||
           KEEL_FAIL(diag, KEEL_NOWHERE,
                     "this program has been stripped of its functions' names, by which listeners, "
                     "timers and commands are stored; link it without -s, or use `strip "
                     "--strip-debug --keep-file-symbols`");
}

bool keel_code_is_named(keel_code *code, keel_diag *diag) {
    return check_named(indexed(code->game), diag);
}

static table *table_of(keel_code *code, keel_any_fn *function) {
    if (holds(code->game, function)) return indexed(code->game);
    return indexed(holds(&code->program, function) ? &code->program : &code->engine);
}

static const entry *entry_of(keel_code *code, keel_any_fn *function) {
    table *t = table_of(code, function);
    uintptr_t address = (uintptr_t)function;
    entry *e = keel_map_get(&t->by_address, &address, sizeof address);
    if (e && !e->stored_as) e->stored_as = spell(code, t, e);
    return e;
}

const char *keel_code_label(keel_code *code, keel_any_fn *function) {
    const entry *e = entry_of(code, function);
    return e && e->is_closed ? e->stored_as : NULL;
}

const char *keel_code_name(keel_code *code, keel_any_fn *function, const char *what,
                           keel_diag *diag) {
    const entry *e = entry_of(code, function);
    if (e && !e->is_closed) return e->stored_as;
    const table *t = table_of(code, function);
    if (!holds(t, function) || check_named(t, diag)) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "%s cannot be stored, since its function has no name in the game's code; call "
                    "it from a function of the game's own",
                    what);
    }
    return NULL;
}

/* A linker may or may not say which file an extern function that it has hidden came from. */
static const entry *find(table *t, const char *stored, bool may_have_moved) {
    const char *colon = strrchr(stored, ':'), *name = colon ? colon + 1 : stored;
    size_t file_size = colon ? (size_t)(colon - stored) : 0, name_size = strcspn(name, "#");
    unsigned long ordinal = name[name_size] ? strtoul(name + name_size + 1, NULL, 10) : 1;
    const entry *last = keel_map_get(&indexed(t)->by_name, name, name_size);
    for (const entry *e = last; e; e = e->namesake) {
        const char *file = e->function.file;
        bool same_file = strlen(file) == file_size && !strncmp(file, stored, file_size);
        if (same_file && ordinal_of(e) == ordinal) return e;
    }
    if (!last || last->namesake || ordinal != 1) return NULL;
    return may_have_moved || !colon || !*last->function.file ? last : NULL;
}

static keel_any_fn *function_of(const entry *e) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a symbol table holds addresses as numbers. */
    return e ? (keel_any_fn *)e->function.address : NULL;
}

static const entry *find_in_host(keel_code *code, const char *stored) {
    const entry *found = find(&code->program, stored, false);
    return found ? found : find(&code->engine, stored, false);
}

keel_any_fn *keel_code_function(keel_code *code, const char *name) {
    if (keel_starts_with(name, ENGINE_MARK))
        return function_of(find_in_host(code, name + strlen(ENGINE_MARK)));
    const entry *found = find(code->game, name, code->game == &code->library);
    if (!found && keel_starts_with(name, TYPE_PREFIX)) found = find_in_host(code, name);
    return function_of(found);
}

const keel_type *keel_code_type(keel_code *code, const char *name) {
    keel_text symbol = {0};
    keel_text_format(&symbol, TYPE_PREFIX "%s", name);
    keel_any_fn *describe = strchr(name, ':') ? NULL : keel_code_function(code, symbol.bytes);
    keel_text_free(&symbol);
    const keel_type *type = describe ? ((const keel_type *(*)(void))describe)() : NULL;
    /* Two of Keel's shared libraries may each have it. `self` is the one that the loader chose. */
    return type && type->self ? type->self() : type;
}
