#include "cli/play/csv.h"

#include "base/diag.h"
#include "cli/cli.h"
#include "reflect/value.h"

/* A write to a pipe of up to this much is never mixed with another process's. */
enum { WHOLE_WRITE = 4096 };

bool keel_csv_add_column(keel_csv *csv, const char *name, const char *text, keel_diag *diag) {
    keel_text label = {0};
    keel_text_format(&label, "--column %s", name);
    KEEL_PUSH(csv->columns, (keel_csv_column){.name = name});
    bool parsed = keel_gauge_parse(&KEEL_LAST(csv->columns).gauge, label.bytes, text, diag);
    keel_text_free(&label);
    return parsed;
}

/* A spreadsheet takes these for a formula, a number or a date, even in quotes. */
static bool needs_apostrophe(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@\t\r\n'.0123456789", *text);
}

static void write_text(keel_text *row, const char *text) {
    bool guarded = needs_apostrophe(text);
    bool quoted = guarded || strpbrk(text, ",;\"\t\r\n ");
    if (quoted) keel_text_add(row, guarded ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') keel_text_add(row, "\"");
        keel_text_add_bytes(row, text, 1);
    }
    if (quoted) keel_text_add(row, "\"");
}

static void write_headings(keel_text *row, const keel_csv_column *column) {
    unsigned width = keel_value_width(column->type);
    const char *letters = column->type == KEEL_COLOR ? "rgba" : "xyzw";
    for (unsigned i = 0; i < width; i++) {
        keel_text heading = {0};
        keel_text_add(&heading, column->name);
        if (width > 1) keel_text_format(&heading, ".%c", letters[i]);
        write_text(row, keel_text_get(&heading));
        keel_text_add(row, ",");
        keel_text_free(&heading);
    }
}

static void write_node(keel_text *row, const keel_world *world, keel_node node) {
    if (!keel_scope_exists(world->tree, node)) return;
    keel_text path = {0};
    keel_text_add(&path, "/");
    keel_tree_write_path(world->tree, world->scene.slot, node.slot, &path);
    write_text(row, keel_text_get(&path));
    keel_text_free(&path);
}

static void write_cells(keel_text *row, keel_csv_column *column, keel_world *world) {
    keel_value value = keel_gauge_read(&column->gauge, world);
    if (value.type != column->type && value.type != KEEL_NONE) {
        keel_report(world->diag, KEEL_ERROR, keel_expr_where(column->gauge.expr),
                    "this column began as %s, and is now %s", keel_value_type_name(column->type),
                    keel_value_type_name(value.type));
        value.type = KEEL_NONE;
    }
    for (unsigned i = 0; i < keel_value_width(column->type); i++) {
        switch (value.type) {
        case KEEL_NONE: break;
        case KEEL_BOOL: keel_text_add(row, value.number != 0 ? "true" : "false"); break;
        case KEEL_STRING: write_text(row, value.text ? value.text : ""); break;
        case KEEL_NODE: write_node(row, world, value.node); break;
        default: keel_text_add(row, keel_number_text(value.v[i]).text);
        }
        keel_text_add(row, ",");
    }
}

/* Every cell has been followed by a comma. */
static void end_row(keel_text *rows) {
    keel_text_cut(rows, rows->size - 1);
    keel_text_add(rows, "\n");
}

bool keel_csv_open(keel_csv *csv, const char *path, keel_world *world) {
    bool good = true;
    for (size_t i = 0; i < csv->columns.count; i++) {
        keel_csv_column *column = &csv->columns.items[i];
        column->type = keel_gauge_read(&column->gauge, world).type;
        good &= column->type != KEEL_NONE;
        write_headings(&csv->rows, column);
    }
    if (!good) return false;
    end_row(&csv->rows);
    csv->is_open = keel_same(path, "-") || keel_output_open(&csv->file, path, 0);
    return csv->is_open;
}

static bool write_out(keel_csv *csv, size_t size, keel_diag *diag) {
    keel_text *rows = &csv->rows;
    if (csv->file.path) {
        keel_output_write(&csv->file, rows->bytes, size);
        keel_output_show(&csv->file);
    }
    bool written = csv->file.path ? !csv->file.failure : keel_print(rows->bytes, size, diag);
    memmove(rows->bytes, rows->bytes + size, rows->size - size);
    keel_text_cut(rows, rows->size - size);
    return written;
}

bool keel_csv_add_row(keel_csv *csv, keel_world *world) {
    size_t before = csv->rows.size;
    for (size_t i = 0; i < csv->columns.count; i++)
        write_cells(&csv->rows, &csv->columns.items[i], world);
    end_row(&csv->rows);
    return csv->rows.size <= WHOLE_WRITE || write_out(csv, before, world->diag);
}

bool keel_csv_flush(keel_csv *csv, keel_diag *diag) {
    return !csv->is_open || !csv->rows.size || write_out(csv, csv->rows.size, diag);
}

bool keel_csv_close(keel_csv *csv, keel_diag *diag) {
    bool written = keel_csv_flush(csv, diag);
    written &= keel_output_close(&csv->file, diag);
    for (size_t i = 0; i < csv->columns.count; i++) keel_gauge_free(&csv->columns.items[i].gauge);
    KEEL_ARRAY_FREE(csv->columns);
    keel_text_free(&csv->rows);
    return written;
}
