/* Mistakes in interfaces, fonts and cursors that their types alone do not show. */
#include "kit/interface/fonts.h"

#include "base/memory.h"

static void check_font_file(const keel_config *config, const char *const *path, keel_assets *assets,
                            keel_diag *diag) {
    if (!*path) return;
    keel_fonts fonts = {0};
    keel_fonts_open(&fonts, assets, *path, keel_config_origin(config, path).where, diag);
    keel_fonts_free(&fonts);
}

/* A field that only some types heed is a sign that the type was forgotten. */
static void check_type(const keel_config *config, const keel_widget *widget, keel_diag *diag) {
    keel_widget_type type = widget->type;
    const struct {
        const void *field;
        const char *name, *types;
        bool heeded;
    } rules[] = {
        {&widget->value, "value", "bar or slider", type == KEEL_BAR || type == KEEL_SLIDER},
        {&widget->step, "step", "slider", type == KEEL_SLIDER},
        {&widget->checked, "checked", "toggle", type == KEEL_TOGGLE},
        {&widget->hint, "hint", "field", type == KEEL_TEXT_FIELD},
        {&widget->limit, "limit", "field", type == KEEL_TEXT_FIELD},
    };
    if (keel_config_origin(config, &widget->type).varies) return;
    for (size_t i = 0; i < KEEL_COUNT(rules); i++) {
        keel_origin origin = keel_config_origin(config, rules[i].field);
        if (origin.written && !rules[i].heeded)
            keel_report(diag, KEEL_WARNING, origin.where,
                        "\"%s\" does nothing here; set \"type\" to %s", rules[i].name,
                        rules[i].types);
    }
}

static void check_range(const keel_config *config, const keel_widget *widget, keel_diag *diag) {
    keel_origin min = keel_config_origin(config, &widget->min);
    keel_origin max = keel_config_origin(config, &widget->max);
    if (min.varies || max.varies || widget->min < widget->max) return;
    keel_report(diag, KEEL_ERROR, max.written ? max.where : min.where,
                "\"max\" is %g, and must be more than \"min\", which is %g", widget->max,
                widget->min);
}

void keel_interface_check(const keel_config *config, keel_assets *assets, keel_diag *diag) {
    const keel_font *font = keel_config_data(config, KEEL_TYPE_OF(keel_font));
    if (font) {
        check_font_file(config, &font->file, assets, diag);
        check_font_file(config, &font->bold, assets, diag);
    }
    const keel_cursor *cursor = keel_config_data(config, KEEL_TYPE_OF(keel_cursor));
    if (cursor && !keel_config_origin(config, &cursor->image).written)
        keel_report(diag, KEEL_ERROR, keel_config_origin(config, &cursor->image).where,
                    "a cursor needs an \"image\", as in {image: hand.png}");
    const keel_widget *widget = keel_config_data(config, KEEL_TYPE_OF(keel_widget));
    if (widget) {
        check_type(config, widget, diag);
        check_range(config, widget, diag);
    }
}
