/* An expression as operations on single components, each value made once. Adding to the graph
 * folds constants and finds an equal value if there is one. */
#ifndef KEEL_EXPR_GRAPH_H
#define KEEL_EXPR_GRAPH_H

#include "base/array.h"
#include "base/map.h"
#include "expr/ops.h"

/* The index of a vertex. Operands come before what uses them. */
typedef uint32_t keel_ref;

typedef struct keel_vertex {
    keel_detail detail;
    keel_op op;
    uint32_t operand_count;
    keel_ref operands[KEEL_MOST_OPERANDS];
} keel_vertex;

/* Start with only `kernels` set. */
typedef struct keel_graph {
    const keel_kernel_table *kernels;
    KEEL_ARRAY(keel_vertex) vertices;
    keel_map known; /* Its entries are in step with the vertices. */
    keel_arena strings;
} keel_graph;

/* A value of the language, as its components. */
typedef struct keel_typed {
    keel_value_type type; /* KEEL_NONE while checking: whichever fits. */
    keel_ref of[4];
    bool spelt; /* A colour written as a string, which is in `spelling`. */
    keel_ref spelling;
} keel_typed;

keel_ref keel_graph_add(keel_graph *graph, const keel_vertex *vertex);
keel_ref keel_graph_number(keel_graph *graph, double number);
keel_ref keel_graph_text(keel_graph *graph, const char *text); /* Copies it. */
keel_ref keel_graph_unary(keel_graph *graph, keel_op op, keel_ref a);
keel_ref keel_graph_binary(keel_graph *graph, keel_op op, keel_ref a, keel_ref b);
keel_ref keel_graph_select(keel_graph *graph, keel_ref condition, keel_ref yes, keel_ref no);
void keel_graph_free(keel_graph *graph);

bool keel_typed_fits(const keel_typed *value, keel_value_type to, bool fills);

/* Converts a value that fits. With no graph, only its type changes. */
keel_typed keel_typed_convert(keel_graph *graph, keel_typed value, keel_value_type to);

/* Makes the counted program that computes `result`. It takes the graph's strings, and nothing
 * more can be added to the graph. */
keel_program *keel_graph_schedule(keel_graph *graph, const keel_typed *result,
                                  const keel_functions *functions);

#endif
