/* Text to terms, by recursive descent. Each parse_* leaves what it read as the last term. */
#include "base/accents.h"
#include "base/diag.h"
#include "expr/builtins.h"
#include "expr/syntax.h"
#include "expr/token.h"
#include "reflect/value.h"

enum { LONGEST_TEXT = 16384, MOST_TERMS = 1000, DEEPEST = 64 };

typedef struct {
    keel_expr *expr;
    keel_token token;
    keel_diag *diag;
    unsigned depth;
} parser;

static bool parse_binary(parser *p, unsigned loosest);
static bool parse_unary(parser *p);

static bool advance(parser *p) { return keel_token_next(&p->token, p->diag); }

static bool at(const parser *p, const char *spelling) { return keel_token_is(&p->token, spelling); }

static uint16_t last_term(const parser *p) { return (uint16_t)(p->expr->terms.count - 1); }

static char *token_text(parser *p) {
    char *text = keel_arena_copy(&p->expr->strings, p->token.text, p->token.size);
    return (char *)keel_composed(&p->expr->strings, text);
}

static bool add_term(parser *p, keel_term term) {
    if (p->expr->terms.count == MOST_TERMS) {
        return KEEL_FAIL(p->diag, p->token.where,
                         "an expression may have %d terms at most; move some into symbols",
                         MOST_TERMS);
    }
    KEEL_PUSH(p->expr->terms, term);
    return true;
}

static bool nested(parser *p, bool (*parse)(parser *p)) {
    if (p->depth == DEEPEST) {
        return KEEL_FAIL(p->diag, p->token.where,
                         "an expression may nest %d deep at most; move some of it into symbols",
                         DEEPEST);
    }
    p->depth++;
    bool parsed = parse(p);
    p->depth--;
    return parsed;
}

static bool parse_expression(parser *p) { return parse_binary(p, 0); }

/* Reports the token that follows a complete value, where `wanted` should. */
static bool expected(parser *p, const char *wanted) {
    static const char *const words[][2] = {{"and", "&&"},
                                           {"or", "||"},
                                           {"xor", "!="},
                                           {"mod", "%"},
                                           {"is", "=="},
                                           {"if", "if(condition, a, b)"},
                                           {"then", "if(condition, a, b)"}};
    const char *found = token_text(p);
    for (size_t i = 0; i < KEEL_COUNT(words); i++) {
        if (!keel_same_folded(found, words[i][0])) continue;
        return KEEL_FAIL(p->diag, p->token.where, "\"%s\" is not an operator; write %s", found,
                         words[i][1]);
    }
    return KEEL_FAIL(p->diag, p->token.where, "expected %s before \"%s\"", wanted, found);
}

static bool close_bracket(parser *p, keel_location opened, const char *wanted) {
    if (at(p, ")")) return advance(p);
    if (p->token.kind != KEEL_TOKEN_END) return expected(p, wanted);
    return KEEL_FAIL(p->diag, opened, "this \"(\" has no closing \")\"");
}

/* Finds or adds a name. It is optional until parsing ends and finds a use with no fallback. */
static bool find_name(parser *p, keel_expr_name name, unsigned *index) {
    keel_expr *expr = p->expr;
    for (*index = 0; *index < expr->names.count; ++*index) {
        const keel_expr_name *known = &expr->names.items[*index];
        if (keel_same(known->name, name.name) && keel_same(known->scope, name.scope)) return true;
    }
    if (expr->names.count == KEEL_MOST_READS) {
        return KEEL_FAIL(p->diag, name.where,
                         "an expression may read %d names at most; move some into symbols",
                         KEEL_MOST_READS);
    }
    name.optional = true;
    KEEL_PUSH(expr->names, name);
    return true;
}

static bool parse_call(parser *p, const char *name, keel_location where) {
    keel_term call = {.column = where.column, .text = name, .builtin = keel_builtin_find(name)};
    call.kind = call.builtin ? KEEL_TERM_BUILTIN : KEEL_TERM_CALL;
    keel_location opened = p->token.where;
    if (!advance(p)) return false;
    for (bool more = !at(p, ")"); more;) {
        if (call.argument_count == KEEL_MAX_FUNCTION_ARGUMENTS) {
            return KEEL_FAIL(p->diag, p->token.where, "a function takes %d arguments at most",
                             KEEL_MAX_FUNCTION_ARGUMENTS);
        }
        if (!nested(p, parse_expression)) return false;
        call.arguments[call.argument_count++] = last_term(p);
        more = at(p, ",");
        if (more && !advance(p)) return false;
    }
    if (call.builtin && call.builtin->seeded &&
        !find_name(p, (keel_expr_name){.name = "seed", .where = where}, &call.index)) {
        return false;
    }
    return close_bracket(p, opened, "an operator, \",\" or \")\"") && add_term(p, call);
}

/* Composing comes last, or an accent after `\n` would join the escape's letter. */
static const char *unquote(parser *p) {
    char *text = keel_arena_copy(&p->expr->strings, p->token.text, p->token.size), *to = text;
    for (const char *from = text + 1; from[1]; from++) {
        bool escaped = *from == '\\';
        from += escaped;
        *to = *from;
        if (escaped && *from == 'n') *to = '\n';
        to++;
    }
    *to = '\0';
    return keel_composed(&p->expr->strings, text);
}

static bool add_name(parser *p, keel_expr_name name) {
    keel_term term = {.kind = KEEL_TERM_NAME, .column = name.where.column};
    return find_name(p, name, &term.index) && add_term(p, term);
}

/* The path is a literal, so that it can be checked before anything runs. */
static bool parse_node(parser *p, keel_location where) {
    keel_location opened = p->token.where;
    keel_token argument = p->token;
    if (!keel_token_next(&argument, NULL) || argument.kind != KEEL_TOKEN_STRING) {
        return KEEL_FAIL(p->diag, where,
                         "\"node\" takes a path in quotes, as in node('../switch')");
    }
    p->token = argument;
    keel_expr_name name = {.where = where, .path = unquote(p)};
    if (!*name.path) {
        return KEEL_FAIL(p->diag, where,
                         "this path is empty; \".\" is the node itself, and \"/\" the scene");
    }
    name.name = keel_arena_format(&p->expr->strings, "node('%s')", name.path);
    return advance(p) && close_bracket(p, opened, "\")\", since a path is one string,") &&
           add_name(p, name);
}

static bool parse_word(parser *p) {
    keel_expr_name name = {.where = p->token.where};
    char *word = token_text(p), *colon = strchr(word, ':');
    if (!advance(p)) return false;
    if (keel_same_folded(word, "not") && (p->token.kind == KEEL_TOKEN_WORD || at(p, "("))) {
        return KEEL_FAIL(p->diag, name.where, "\"%s\" is not an operator; write !", word);
    }
    if (at(p, "(") && keel_same(word, "node")) return parse_node(p, name.where);
    if (at(p, "(")) return parse_call(p, word, name.where);
    if (keel_same(word, "self")) name.path = ".";
    keel_term term = {.column = name.where.column, .value = keel_constant_named(word)};
    if (term.value.type != KEEL_NONE) return add_term(p, term);
    if (colon) *colon = '\0';
    name.scope = colon ? word : NULL;
    name.name = colon ? colon + 1 : word;
    return add_name(p, name);
}

static bool parse_string(parser *p) {
    const char *text = unquote(p);
    keel_term term = {.column = p->token.where.column, .value = keel_string(text)};
    if (keel_color_parse(text, &term.value)) term.text = text;
    return add_term(p, term) && advance(p);
}

static bool parse_primary(parser *p) {
    keel_token first = p->token;
    switch (first.kind) {
    case KEEL_TOKEN_WORD: return parse_word(p);
    case KEEL_TOKEN_STRING: return parse_string(p);
    case KEEL_TOKEN_NUMBER:
        return add_term(p, (keel_term){.column = first.where.column,
                                       .value = keel_number(first.number)}) &&
               advance(p);
    case KEEL_TOKEN_END:
        return KEEL_FAIL(p->diag, first.where, "the expression %s",
                         p->expr->terms.count || p->depth ? "ends where a value should follow"
                                                          : "is empty");
    default:
        if (!at(p, "(")) return expected(p, "a value");
        return advance(p) && nested(p, parse_expression) &&
               close_bracket(p, first.where, "an operator or \")\"");
    }
}

bool keel_refuse_component(const char *word, keel_location where, keel_diag *diag) {
    static const char *const words[] = {"x", "y", "z",   "w",     "r",    "g",
                                        "b", "a", "red", "green", "blue", "alpha"};
    for (size_t i = 0; i < KEEL_COUNT(words); i++) {
        if (!keel_same_folded(word, words[i])) continue;
        return KEEL_FAIL(diag, where, "there is no component \"%s\"; did you mean \"%c\"?", word,
                         *words[i]);
    }
    return KEEL_FAIL(diag, where,
                     "there is no component \"%s\"; a vector has x, y, z and w, a colour has "
                     "r, g, b and a, and only a name that holds a node has members",
                     word);
}

static bool is_name(const keel_term *term) {
    return term->kind == KEEL_TERM_NAME || term->kind == KEEL_TERM_MEMBER;
}

static bool add_member(parser *p, keel_term term, unsigned owner) {
    const keel_expr_name *of = &p->expr->names.items[owner];
    keel_expr_name name = {.name = keel_arena_format(&p->expr->strings, "%s%s%s.%s",
                                                     of->scope ? of->scope : "",
                                                     of->scope ? ":" : "", of->name, term.text),
                           .where = p->token.where,
                           .member = term.text,
                           .owner = (unsigned)p->expr->names.count - owner};
    term.kind = KEEL_TERM_MEMBER;
    return find_name(p, name, &term.index) && add_term(p, term) && advance(p);
}

/* What follows a dot. One of the letters is a component, except after what can only be a node. */
static bool parse_component(parser *p) {
    static const char letters[] = "xyzwrgba";
    if (p->token.kind != KEEL_TOKEN_WORD) {
        return KEEL_FAIL(p->diag, p->token.where, "expected a component, such as x, after \".\"");
    }
    keel_term term = {.kind = KEEL_TERM_COMPONENT,
                      .column = p->token.where.column,
                      .arguments = {last_term(p)},
                      .argument_count = 1,
                      .text = token_text(p)};
    const char *letter = p->token.size == 1 ? strchr(letters, *term.text) : NULL;
    const keel_term *whole = &KEEL_LAST(p->expr->terms);
    if (is_name(whole) && (!letter || p->expr->names.items[whole->index].path))
        return add_member(p, term, whole->index);
    if (!letter) return keel_refuse_component(term.text, p->token.where, p->diag);
    term.index = (unsigned)(letter - letters) % 4;
    return add_term(p, term) && advance(p);
}

/* Reads the operator at the token and the operand that follows. `left` is NULL for a prefix. */
static bool parse_operator(parser *p, const char *name, const uint16_t *left,
                           bool (*parse_operand)(parser *p)) {
    keel_term term = {.column = p->token.where.column,
                      .text = name,
                      .builtin = keel_operator_find(name, left ? 2 : 1)};
    term.kind = term.builtin ? KEEL_TERM_BUILTIN : KEEL_TERM_FALLBACK;
    if (left) term.arguments[term.argument_count++] = *left;
    if (!advance(p) || !nested(p, parse_operand)) return false;
    term.arguments[term.argument_count++] = last_term(p);
    return add_term(p, term);
}

static bool parse_fallback(parser *p);

static bool parse_signed_fallback(parser *p) {
    if (!at(p, "-") && !at(p, "!")) return parse_fallback(p);
    return parse_operator(p, at(p, "-") ? "-" : "!", NULL, parse_signed_fallback);
}

static bool parse_fallback(parser *p) {
    size_t first = p->expr->terms.count;
    if (!parse_primary(p)) return false;
    while (at(p, ".")) {
        if (!advance(p) || !parse_component(p)) return false;
    }
    if (!at(p, "??")) return true;
    uint16_t left = last_term(p);
    for (size_t i = first; i <= left; i++) p->expr->terms.items[i].guarded = true;
    return parse_operator(p, "??", &left, parse_signed_fallback);
}

static bool parse_unary(parser *p) {
    if (at(p, "+")) return advance(p) && nested(p, parse_unary);
    if (at(p, "-")) return parse_operator(p, "-", NULL, parse_unary);
    if (at(p, "!")) return parse_operator(p, "!", NULL, parse_unary);
    if (!parse_fallback(p)) return false;
    uint16_t left = last_term(p);
    return !at(p, "^") || parse_operator(p, "^", &left, parse_unary);
}

/* The operators that group to the left. A higher level binds tighter. */
typedef struct {
    const char *spelling;
    unsigned level;
} infix;

static const infix *infix_at(const parser *p) {
    static const infix infixes[] = {{"*", 5},  {"/", 5},  {"%", 5}, {"+", 4},  {"-", 4},
                                    {"<", 3},  {"<=", 3}, {">", 3}, {">=", 3}, {"==", 2},
                                    {"!=", 2}, {"&&", 1}, {"||", 0}};
    for (size_t i = 0; i < KEEL_COUNT(infixes); i++) {
        if (at(p, infixes[i].spelling)) return &infixes[i];
    }
    return NULL;
}

static bool parse_binary(parser *p, unsigned loosest) {
    if (!parse_unary(p)) return false;
    for (const infix *sign = infix_at(p); sign && sign->level >= loosest; sign = infix_at(p)) {
        keel_term term = {.kind = KEEL_TERM_BUILTIN,
                          .column = p->token.where.column,
                          .arguments = {last_term(p)},
                          .argument_count = 2,
                          .text = sign->spelling,
                          .builtin = keel_operator_find(sign->spelling, 2)};
        if (!advance(p) || !parse_binary(p, sign->level + 1)) return false;
        term.arguments[1] = last_term(p);
        if (!add_term(p, term)) return false;
    }
    return true;
}

static bool parse_end(parser *p) {
    if (p->token.kind == KEEL_TOKEN_END) return true;
    if (at(p, ")")) return KEEL_FAIL(p->diag, p->token.where, "this \")\" has no opening \"(\"");
    if (!at(p, ",")) return expected(p, "an operator");
    return KEEL_FAIL(p->diag, p->token.where,
                     "unexpected \",\"; write a vector as vec3(x, y, z), and a fraction as 1.5");
}

/* A name that is needed is located at the first use that needs it. */
static void mark_needed_names(parser *p) {
    for (size_t i = 0; i < p->expr->terms.count; i++) {
        const keel_term *term = &p->expr->terms.items[i];
        if (!is_name(term) || term->guarded) continue;
        keel_expr_name *name = &p->expr->names.items[term->index];
        if (name->optional) name->where.column = term->column;
        name->optional = false;
    }
}

keel_expr *keel_expr_parse_at(const char *text, keel_location where, keel_diag *diag) {
    if (strlen(text) > LONGEST_TEXT) {
        keel_report(diag, KEEL_ERROR, where, "an expression may be %d bytes long at most",
                    LONGEST_TEXT);
        return NULL;
    }
    parser p = {
        .expr = keel_expr_create(where), .token = {.text = text, .where = where}, .diag = diag};
    if (!advance(&p) || !parse_expression(&p) || !parse_end(&p)) {
        keel_release(p.expr);
        return NULL;
    }
    text += strspn(text, " \t\r\n");
    size_t size = strlen(text);
    while (strchr(" \t\r\n", text[size - 1])) size--;
    p.expr->text = keel_arena_copy(&p.expr->strings, text, size);
    mark_needed_names(&p);
    keel_expr_hash_terms(p.expr);
    return p.expr;
}

keel_expr *keel_expr_parse(const char *text, keel_diag *diag) {
    if (!text) text = "";
    keel_source *source = keel_source_create("expression", text, strlen(text));
    keel_expr *expr = keel_expr_parse_at(text, (keel_location){source, 1, 1}, diag);
    keel_release(source);
    return expr;
}
