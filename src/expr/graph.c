#include "expr/graph.h"

#include "reflect/value.h"

#include <stdalign.h>

static keel_ref intern(keel_graph *graph, const keel_vertex *vertex) {
    size_t size = offsetof(keel_vertex, operands) + vertex->operand_count * sizeof(keel_ref);
    const keel_map_entry *entry = keel_map_put(&graph->known, vertex, size);
    if (graph->known.count > graph->vertices.count) KEEL_PUSH(graph->vertices, *vertex);
    return (keel_ref)(entry - graph->known.entries);
}

static keel_ref constant(keel_graph *graph, keel_cell cell) {
    return intern(graph, &(keel_vertex){.op = KEEL_OP_CONSTANT, .detail.constant = cell});
}

static const keel_cell *constant_at(const keel_graph *graph, keel_ref ref) {
    const keel_vertex *vertex = &graph->vertices.items[ref];
    return vertex->op == KEEL_OP_CONSTANT ? &vertex->detail.constant : NULL;
}

static bool is_number(const keel_graph *graph, keel_ref ref, double number) {
    const keel_cell *cell = constant_at(graph, ref);
    return cell && cell->number == number;
}

/* Folding runs the kernel that the program would, so it gives the same bits. */
keel_ref keel_graph_add(keel_graph *graph, const keel_vertex *vertex) {
    if (!vertex->operand_count || vertex->op == KEEL_OP_CALL) return intern(graph, vertex);
    alignas(KEEL_CACHE_LINE) keel_cell out[KEEL_BLOCK_ROWS];
    keel_work work = {.out = out, .rows = 1, .wanted = 1, .strings = &graph->strings};
    for (uint32_t i = 0; i < vertex->operand_count; i++) {
        work.in[i].cells = constant_at(graph, vertex->operands[i]);
        if (!work.in[i].cells) return intern(graph, vertex);
    }
    keel_kernel_for(graph->kernels, vertex->op)(&work);
    return constant(graph, out[0]);
}

keel_ref keel_graph_number(keel_graph *graph, double number) {
    return constant(graph, (keel_cell){.number = number});
}

keel_ref keel_graph_text(keel_graph *graph, const char *text) {
    keel_cell cell = {.bits = 0};
    cell.text = keel_arena_text(&graph->strings, text);
    return constant(graph, cell);
}

keel_ref keel_graph_unary(keel_graph *graph, keel_op op, keel_ref a) {
    return keel_graph_add(graph, &(keel_vertex){.op = op, .operand_count = 1, .operands = {a}});
}

/* Only rewrites that keep every bit: `x + 0` would lose the sign of a zero, `x * 0` a NaN. */
keel_ref keel_graph_binary(keel_graph *graph, keel_op op, keel_ref a, keel_ref b) {
    if ((op == KEEL_OP_MULTIPLY || op == KEEL_OP_DIVIDE) && is_number(graph, b, 1)) return a;
    if (op == KEEL_OP_MULTIPLY && is_number(graph, a, 1)) return b;
    if (op == KEEL_OP_POWER && is_number(graph, b, 2)) {
        return keel_graph_binary(graph, KEEL_OP_MULTIPLY, a, a);
    }
    bool swap = a > b && (op == KEEL_OP_ADD || op == KEEL_OP_MULTIPLY || op == KEEL_OP_EQUAL);
    keel_vertex vertex = {.op = op, .operand_count = 2, .operands = {swap ? b : a, swap ? a : b}};
    return keel_graph_add(graph, &vertex);
}

keel_ref keel_graph_select(keel_graph *graph, keel_ref condition, keel_ref yes, keel_ref no) {
    const keel_cell *known = constant_at(graph, condition);
    if (known) return known->number != 0 ? yes : no;
    if (yes == no) return yes;
    keel_vertex vertex = {
        .op = KEEL_OP_SELECT, .operand_count = 3, .operands = {condition, yes, no}};
    return intern(graph, &vertex);
}

void keel_graph_free(keel_graph *graph) {
    KEEL_ARRAY_FREE(graph->vertices);
    keel_map_free(&graph->known);
    keel_arena_free(&graph->strings);
}

bool keel_typed_fits(const keel_typed *value, keel_value_type to, bool fills) {
    return value->type == KEEL_NONE || (value->spelt && to == KEEL_STRING) ||
           keel_value_accepts(to, value->type, fills);
}

keel_typed keel_typed_convert(keel_graph *graph, keel_typed value, keel_value_type to) {
    if (to == KEEL_NONE || to == value.type) return value;
    if (to == KEEL_STRING) return (keel_typed){.type = to, .of = {value.spelling}};
    if (value.type == KEEL_NUMBER) value.of[1] = value.of[2] = value.of[3] = value.of[0];
    if (graph && to == KEEL_COLOR && value.type != KEEL_VEC4) {
        value.of[3] = keel_graph_number(graph, 1);
    }
    value.type = to;
    return value;
}
