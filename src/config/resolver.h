/* How a config is resolved.
 *
 * A request lists the layers written for one config, innermost first. Its instance expands each
 * `use` into a list of actions, gives every parameter its outermost argument, and runs the actions
 * on a sketch. A field that holds a config only gathers layers; they become a request of their own
 * when the sketch is frozen, by which time the parameters around them are final. */
#ifndef KEEL_CONFIG_RESOLVER_H
#define KEEL_CONFIG_RESOLVER_H

#include "config/manager.h"
#include "reflect/path.h"
#include "reflect/value.h"

enum {
    KEEL_DEEPEST_CONFIG = 256, /* Configs inside configs; also bases of bases. */
    KEEL_MOST_PARAMETERS = 1024,
    KEEL_MOST_PICKS = 1024,

    /* What a pass may make, in values: so many, and more for each that the files have. */
    KEEL_MOST_MADE = 1000000,
    KEEL_MOST_MADE_OF_EACH = 32,
    KEEL_VALUES_IN_A_CONFIG = 8, /* What one with no values costs. */
};

typedef struct keel_parameter keel_parameter;
typedef struct keel_action keel_action;

/* The parameters of one instance, inherited ones first. */
typedef struct keel_frame {
    keel_parameter *parameters;
    size_t count, capacity;
    unsigned depth;
    uint64_t hash; /* Of the values, once they are final. */
} keel_frame;

/* What the names in a piece of YAML can mean. */
typedef struct keel_env {
    const struct keel_env *outer; /* Of the body around it in the file. */
    keel_frame *frame;
    size_t first, end; /* The parameters that it sees. */
    keel_sheet *sheet;
    const keel_definition *holder;
    const keel_locals *locals;
} keel_env;

typedef struct keel_written {
    const keel_yaml_node *node;
    const keel_env *env;
} keel_written;

/* A body, or with a path, a value to put there. A path with no value is only checked. */
typedef struct keel_layer {
    struct keel_layer *next;
    keel_written value;
    keel_path path;
    keel_written path_at;
} keel_layer;

typedef struct keel_answer {
    uint64_t id;
    const char *text;
} keel_answer;

typedef struct keel_request {
    keel_kind *kind;
    const keel_layer *layers;
    const char *name;
    keel_location where;
    unsigned depth;
    const keel_answer *answers;
    size_t answer_count;
    bool blind; /* A base is missing, so nothing can be said about what is inherited. */
    bool trial; /* It is resolved only to be checked. */
} keel_request;

/* A value or an expression, read. */
typedef struct keel_operand {
    keel_value value;     /* KEEL_NONE if it is not known. */
    keel_value_type type; /* KEEL_NONE if a symbol decides it. */
    keel_term term;
    uint64_t meaning;    /* Of a term: its hash, with the meanings of the parameters it reads. */
    keel_written origin; /* The plain scalar that it is or repeats, if any. */
} keel_operand;

/* A leaf field while it is written: its whole value, and components set since. */
typedef struct keel_leaf {
    keel_operand whole;
    const keel_operand *parts[4];
} keel_leaf;

typedef enum keel_parameter_form {
    KEEL_PARAMETER_VALUE,
    KEEL_PARAMETER_DIRECT, /* With a bundle, translated. */
    KEEL_PARAMETER_CHOICE,
    KEEL_PARAMETER_BROKEN,
} keel_parameter_form;

struct keel_parameter {
    keel_parameter_form form;
    const keel_yaml_node *key, *paths, *bundle, *choices;
    keel_written fallback; /* Its default, if any, and the body that declares it. */
    keel_written argument; /* The outermost, or else the default. */
    const keel_action *declared_at, *applied_at;
    keel_field field;
    keel_operand value;
    size_t reading; /* Its place among those being read, from 1; or 0. */
    bool read;
};

typedef enum keel_action_form {
    KEEL_ACTION_FIELDS,     /* Merge the fields of the layer's body. */
    KEEL_ACTION_PATH,       /* Put the layer's value at its path. */
    KEEL_ACTION_PARAMETERS, /* Apply the parameters that are applied here. */
} keel_action_form;

struct keel_action {
    keel_action *next;
    keel_action_form form;
    keel_layer layer;
};

typedef enum keel_sketch_form {
    KEEL_SKETCH_LEAF,
    KEEL_SKETCH_STRUCT,
    KEEL_SKETCH_LIST,
    KEEL_SKETCH_MAP,
    KEEL_SKETCH_VARIANT, /* Its one item is the struct, under the name of its type. */
    KEEL_SKETCH_CONFIG,
} keel_sketch_form;

/* A keel_setting that can still change. */
typedef struct keel_sketch keel_sketch;
struct keel_sketch {
    keel_sketch *next, *previous;
    keel_sketch_form form;
    const char *key;
    const keel_field *field;
    const keel_type *type;
    size_t offset; /* Of a field in its struct. */
    bool unread;   /* A mistake was found in a value written for it. */
    keel_location where;
    union {
        keel_leaf leaf;
        struct {
            keel_sketch *first, *last; /* A struct's are in the order of its fields. */
            size_t count;
        } items;
        struct {
            keel_kind *kind;
            keel_layer *first, *last;
        } layers;
    };
};

typedef struct keel_open_pick {
    keel_pick pick;
    uint64_t id;
} keel_open_pick;

typedef struct keel_recorder {
    void (*visit)(void *user, const keel_reference *reference);
    void *user;
    keel_map seen;
    const keel_parameter_search *search; /* In place of `visit`. */
} keel_recorder;

/* One call into the resolver. */
typedef struct keel_pass {
    keel_configs *configs;
    keel_diag *diag;
    uint64_t number;
    size_t errors; /* Counts repeats too, so any step can tell whether it went wrong. */
    keel_arena scratch;
    keel_map *cache;
    keel_recorder *recorder;
    bool explains;                        /* It serves keel_configs_explain. */
    bool from_c;                          /* It serves a call that asks for one config. */
    KEEL_ARRAY(keel_definition *) chain;  /* Being resolved, outermost first. */
    KEEL_ARRAY(keel_definition *) strays; /* Resolved, but in sheets that are not installed. */
    unsigned depth;
    size_t made; /* See keel_pass_spend. */
    bool overspent;
    keel_map files;   /* The paths that are known to exist. */
    keel_map missing; /* The names, paths and sheets that have been reported. */

    /* Stacks, of which each instance under way owns a stretch. */
    KEEL_ARRAY(const void *) held;
    KEEL_ARRAY(uint64_t) needs;
    KEEL_ARRAY(keel_open_pick) picks;
} keel_pass;

typedef struct keel_instance {
    keel_pass *pass;
    const keel_request *request;
    const char *name;
    const keel_yaml_node *use; /* These three are for its lineage. */
    const keel_definition *base;
    const char *doc;
    keel_frame frame;
    keel_action *actions, **last_action;
    keel_sketch root;
    bool blind;
    bool partial; /* A mistake cost it fields or parameters, though its bases are known. */
    const keel_expr *open_base;
    KEEL_ARRAY(const keel_config *) trials;
    size_t parameters_reading;
    uint64_t options;
    size_t first_held, first_need, first_pick, errors_before;
} keel_instance;

/* Reports an error and is false. */
#define KEEL_MISTAKE(pass, where, ...) \
    ((pass)->errors++, keel_report((pass)->diag, KEEL_ERROR, (where), __VA_ARGS__), false)

#define KEEL_REFUSE(...) ((void)KEEL_MISTAKE(__VA_ARGS__))

#define KEEL_SCRATCH(pass, T) ((T *)keel_arena_alloc(&(pass)->scratch, 1, sizeof(T)))

static inline bool keel_is_expression(const keel_yaml_node *node) {
    return node->form == KEEL_YAML_SCALAR && node->computed;
}

/* A scalar's text, where `==` at the start stands for `=`. */
static inline const char *keel_literal_text(const keel_yaml_node *node) {
    return node->text + (node->text[0] == '=');
}

static inline bool keel_has_varying_locals(const keel_env *env) {
    return env->locals && env->locals->read_parameters;
}

/* Whether what it means may depend on the parameters around it. */
static inline bool keel_may_vary(keel_written written) {
    return written.node->computed || keel_has_varying_locals(written.env);
}

/* Whether this is written in the definition being resolved, and not in one that it uses. */
static inline bool keel_is_under_check(const keel_pass *pass, const keel_env *env) {
    return pass->chain.count && env->holder == KEEL_LAST(pass->chain);
}

/* The bases that are resolved on the way are the game's, and so are shared as usual. */
static inline bool keel_is_explaining(const keel_pass *pass) {
    return pass->explains && !pass->chain.count;
}

/* pass.c */

keel_pass keel_pass_begin(keel_configs *configs, keel_diag *diag);

/* Returns whether there was no error. */
bool keel_pass_end(keel_pass *pass);

/* Counts values that are about to be made. Once they are too many, which is reported, it is false
 * for the rest of the pass. So a small file cannot take much time or memory. */
bool keel_pass_spend(keel_pass *pass, size_t values, keel_location where);

/* Tells the mistakes that a sheet has outside its bodies. Returns whether it has none. */
bool keel_pass_tell(keel_pass *pass, const keel_sheet *sheet);

/* Makes the config under way keep a counted thing, taking the caller's reference. */
void keel_hold(keel_pass *pass, const void *counted);
void keel_hold_sheet(keel_instance *instance, keel_sheet *sheet);
void keel_add_needs(keel_pass *pass, const keel_resolved *from);

/* Whether a value is written there at all. If not, says so. */
bool keel_is_usable(keel_pass *pass, keel_written value, const char *what);

/* The same, and it must be a mapping, or a plain scalar's worth of text. */
bool keel_is_mapping(keel_pass *pass, keel_written value, const char *what, const char *example);
bool keel_is_text(keel_pass *pass, keel_written value, const char *what);

/* A string as if it were quoted where `place` is. */
keel_yaml_node keel_made_scalar(keel_arena *arena, const char *text, const keel_yaml_node *place);

/* lookup.c */

/* What a `use` names: a definition, an asset, or after a mistake, neither. */
typedef struct keel_target {
    keel_definition *definition;
    const char *asset;
} keel_target;

keel_definition *keel_find_definition(const keel_kind *kind, const char *name, const keel_env *env);
keel_target keel_follow(keel_pass *pass, keel_kind *kind, keel_written name);

/* The normal form of a path that names a file, or NULL. */
const char *keel_follow_file(keel_pass *pass, keel_written path);

/* resolve.c */

/* The definition's config, which may be flawed. NULL if it is in a ring or too deep. */
keel_resolved *keel_resolve_definition(keel_pass *pass, keel_definition *definition,
                                       keel_location used_at);

/* Resolves it afresh, and keeps nothing. The caller releases the result. */
keel_resolved *keel_resolve_body(keel_pass *pass, keel_definition *definition);

/* From the cache if it is there. The caller releases it. NULL or flawed after a mistake. */
keel_resolved *keel_resolve(keel_pass *pass, const keel_request *request);

/* Counts one more level of recursion, unless that is too many. The caller takes it off again. */
bool keel_pass_descend(keel_pass *pass, keel_location where);

keel_env *keel_definition_env(keel_pass *pass, keel_definition *definition);

/* cache.c */

/* Equal for requests with the same layers, written in the same places, that mean the same. */
uint64_t keel_request_key(const keel_request *request);
uint64_t keel_content_hash(const keel_yaml_node *node);

/* instance.c */

keel_resolved *keel_instantiate(keel_pass *pass, const keel_request *request);

/* Whether a key of a body is one of the resolver's own, and not a field. */
bool keel_is_body_word(const keel_kind *kind, keel_written body, const char *key);

/* parameters.c */

void keel_declare(keel_instance *instance, keel_written params, const keel_action *at);
void keel_check_default_choices(keel_instance *instance, const keel_yaml_node *body, size_t first);

/* arguments.c */

/* The nearest value parameter of this name, and the frame that has it. */
keel_parameter *keel_find_visible(const keel_env *env, const char *name, const keel_frame **frame);

keel_parameter *keel_find_parameter(const keel_frame *frame, size_t first, size_t end,
                                    const char *name);

/* Gives one of the first `inherited` parameters an argument; with no node, only checks the name. */
void keel_give_argument(keel_instance *instance, size_t inherited, const char *name,
                        keel_location where, keel_written value, const keel_action *at);

/* Reads a value parameter's argument, the first time that it is wanted. */
const keel_operand *keel_parameter_value(keel_instance *instance, keel_parameter *parameter);
void keel_read_parameters(keel_instance *instance);
void keel_apply_parameters(keel_instance *instance, const keel_action *at);

/* A direct parameter's paths: a list, or one alone. */
const keel_yaml_node *keel_parameter_paths(const keel_parameter *parameter, size_t *count);

/* Reads the path that `text` holds into `layer`. */
bool keel_read_path(keel_pass *pass, keel_written text, keel_layer *layer);

/* texts.c */

/* The text for a key, as a scalar; NULL after a mistake. With no key, only checks the bundle. */
const keel_yaml_node *keel_translate(keel_instance *instance, keel_written bundle,
                                     const keel_yaml_node *key);

/* merge.c and sketch.c */

void keel_sketch_merge_body(keel_instance *instance, keel_written body);
void keel_sketch_put(keel_instance *instance, const keel_layer *layer);

/* The request for the config whose layers a sketch has gathered. */
keel_request keel_sketch_request(const keel_instance *instance, const keel_sketch *sketch);

/* literal.c */

/* Reads a node that holds no expression, as a leaf of `field`. */
bool keel_read_literal(const keel_field *field, const keel_yaml_node *node, keel_value *value,
                       keel_diag *diag);

/* The type of vector that a list gives for `field`, or KEEL_NONE with a message. */
keel_value_type keel_list_type(const keel_field *field, const keel_yaml_node *list,
                               keel_diag *diag);

/* Describes one component of a vector or colour field. */
keel_field keel_component_field(const keel_field *field);

/* Describes a lone value of this type; KEEL_NONE is any. */
keel_field keel_value_field(const char *name, keel_value_type type);

/* leaf.c */

void keel_leaf_write(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                     keel_written value);
void keel_leaf_write_component(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                               keel_step step, keel_location where, keel_written value);

/* The whole and its components as one value or term. */
keel_operand keel_leaf_join(keel_instance *instance, const keel_field *field, const keel_leaf *leaf,
                            keel_location where);

/* term.c */

/* Parsed once, and kept by its sheet. NULL after a mistake. */
const keel_expr *keel_parse_term(keel_pass *pass, keel_written text);

bool keel_read_term(keel_instance *instance, const keel_field *field, keel_written text,
                    keel_operand *operand);
uint64_t keel_operand_meaning(const keel_operand *operand);
size_t keel_term_name_count(keel_term term);

/* picks.c */

/* A name as it is written, or else what its expression picks. The node is NULL if that is not
 * known yet. */
keel_written keel_decide(keel_instance *instance, keel_written name, const char *what);

/* The same for the option of a choice, whose name may also be a number or a bool. */
keel_written keel_decide_option(keel_instance *instance, keel_written name, const char *what);

/* Lists the picks of a config that the one under way holds. */
void keel_lift_picks(keel_instance *instance, const keel_resolved *inner);

/* A copy of the request that lasts as long as `arena`, and the sheets that it points into. */
const keel_request *keel_copy_request(keel_arena *arena, const keel_request *request);

/* trials.c */

/* Tries the paths and choices of the parameters that the definition under check declares. */
void keel_try_parameters(keel_instance *instance);

/* Checks the layers of a sketch that is about to be replaced, which nothing else would read. */
void keel_try_replaced(keel_instance *instance, const keel_sketch *sketch);

/* freeze.c */

/* Makes the config's settings and struct; keel_seal then gives it the instance's stretches. */
keel_resolved *keel_freeze(keel_instance *instance);
void keel_seal(keel_instance *instance, keel_resolved *resolved);

/* explain.c */

const struct keel_lineage *keel_trace_lineage(const keel_instance *instance, keel_arena *arena);

/* references.c */

void keel_record(keel_pass *pass, keel_written name, const keel_kind *kind,
                 const keel_definition *target, const char *path);
void keel_record_argument(keel_pass *pass, const keel_parameter *parameter, keel_location where);

/* `name` is a plain name that the expression `text` reads. */
void keel_record_name(keel_pass *pass, keel_written text, const char *name);

#endif
