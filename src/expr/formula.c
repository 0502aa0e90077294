#include "expr/formula.h"

#include "base/map.h"
#include "base/text.h"

typedef struct {
    keel_formula formula;
    const keel_expr *expr;
    const keel_functions *functions;
    const char *per_item;
    keel_arena arena;
} expr_formula;

/* The nearest to `name` of the tree's suggestion and the `per_item` names. */
static const char *likely_name(const char *name, const char *likely, const char *per_item,
                               keel_arena *arena) {
    keel_guess guess = {.word = name};
    while (*per_item) {
        size_t size = strcspn(per_item, " ");
        keel_guess_offer(&guess, keel_arena_copy(arena, per_item, size));
        per_item += size + strspn(per_item + size, " ");
    }
    if (likely) keel_guess_offer(&guess, likely);
    return guess.best;
}

static keel_program *compile(const keel_formula *formula, const keel_slot *slot,
                             const keel_found *found, keel_diag *diag) {
    const expr_formula *own = (const expr_formula *)formula;
    keel_name_type names[KEEL_MOST_READS] = {0};
    keel_arena words = {0};
    for (size_t i = 0; i < formula->read_count; i++) {
        names[i] = (keel_name_type){.type = found[i].type,
                                    .absent = formula->reads[i].role == KEEL_ROLE_REMOTE,
                                    .likely = found[i].likely};
        if (own->per_item && found[i].type == KEEL_NONE && !names[i].absent)
            names[i].likely =
                likely_name(formula->reads[i].name, found[i].likely, own->per_item, &words);
    }
    keel_compile_desc desc = {.names = names,
                              .want = slot->type,
                              .fills = slot->fills,
                              .what = slot->name,
                              .functions = own->functions};
    keel_program *program = keel_expr_compile(own->expr, &desc, diag);
    keel_arena_free(&words);
    return program;
}

static void finish(void *object) {
    expr_formula *own = object;
    keel_release(own->expr);
    keel_release(own->functions);
    keel_arena_free(&own->arena);
}

static uint64_t hash_of(const keel_formula *formula, const keel_formula_desc *desc) {
    uint64_t hash = keel_hash_mix(keel_expr_hash(desc->expr), (uintptr_t)desc->functions);
    for (size_t i = 0; i < formula->read_count; i++) {
        const keel_read *read = &formula->reads[i];
        hash =
            keel_hash_mix(keel_hash_mix(keel_hash_text(hash, read->name), read->role), read->hops);
    }
    if (!desc->by_place) return hash;
    hash = keel_hash_mix(hash, (uintptr_t)formula->where.source);
    return keel_hash_mix(keel_hash_mix(hash, formula->where.line), formula->where.column);
}

keel_formula *keel_formula_create(const keel_formula_desc *desc) {
    expr_formula *own = keel_counted_create(sizeof *own, finish);
    own->expr = keel_retain(desc->expr);
    own->functions = keel_retain(desc->functions);
    own->per_item = desc->per_item;
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(desc->expr, &count);
    keel_read *reads = keel_arena_alloc(&own->arena, count, sizeof *reads);
    for (size_t i = 0; i < count; i++) {
        reads[i] = desc->reads ? desc->reads[i] : (keel_read){.name = names[i].name};
        reads[i].scope = names[i].scope;
        reads[i].name = keel_arena_text(&own->arena, reads[i].name);
    }
    own->formula = (keel_formula){.where = keel_expr_where(desc->expr),
                                  .reads = reads,
                                  .read_count = count,
                                  .compile = compile};
    own->formula.hash = hash_of(&own->formula, desc);
    return &own->formula;
}
