#include "app/idle_fields.h"

#include "base/text.h"
#include "config/resolved.h"
#include "expr/program.h"
#include "reflect/value.h"
#include "scene/catalog.h"

enum { MOST_WORDS = 5 };

/* In a `group`, `field` counts only if `needs` is written, and is one of `words` if there are any.
 * With `unless` written too, the group is ready for C to switch it. */
typedef struct {
    const char *group, *field, *needs, *words[MOST_WORDS], *unless;
} rule;

static const rule rules[] = {
    {"camera", "height", "projection", {"orthographic"}, "fov"},
    {"camera", "fov", "projection", {"perspective"}, "height"},
    {"light", "range", "type", {"point", "spot"}, NULL},
    {"light", "angle", "type", {"spot"}, NULL},
    {"light", "softness", "type", {"spot"}, NULL},
    {"light", "shadow_distance", "shadows", {NULL}, NULL},
    {"sky", "turn", "panorama", {NULL}, NULL},
    {"material", "emissive", "shading", {"pbr", "vertex"}, NULL},
    {"material", "normal_map", "shading", {"pbr"}, NULL},
    {"model", "segments", "shape", {"plane", "sphere", "cylinder", "cone", "capsule"}, NULL},
};

static bool allows(const rule *r, const char *word) {
    for (size_t i = 0; word && i < MOST_WORDS; i++)
        if (keel_same(word, r->words[i])) return true;
    return false;
}

static bool is_met(const rule *r, const keel_setting *group) {
    const keel_setting *needed = keel_setting_find(group, r->needs);
    if (!r->words[0]) return needed != NULL;
    size_t offset = 0;
    if (!needed) return allows(r, keel_type_find(group->type, r->needs, &offset)->type()->words[0]);
    if (needed->term.expr || needed->value.type != KEEL_STRING) return true;
    return allows(r, needed->value.text) || (r->unless && keel_setting_find(group, r->unless));
}

static void report_idle(const rule *r, keel_location where, keel_diag *diag) {
    keel_text wanted = {0};
    keel_text_add(&wanted, r->needs);
    for (size_t i = 0; i < MOST_WORDS && r->words[i]; i++)
        keel_text_format(&wanted, "%s%s", i ? "\" or \"" : ": ", r->words[i]);
    keel_report(diag, KEEL_WARNING, where, "\"%s\" does nothing without \"%s\"", r->field,
                wanted.bytes);
    keel_text_free(&wanted);
}

static void check_group(const char *name, const keel_setting *group, keel_diag *diag) {
    for (const rule *r = rules; r < rules + KEEL_COUNT(rules); r++) {
        const keel_setting *field =
            keel_same(r->group, name) ? keel_setting_find(group, r->field) : NULL;
        if (field && !is_met(r, group)) report_idle(r, field->where, diag);
    }
}

static void check_depth(const keel_setting *camera, keel_diag *diag) {
    const keel_setting *nearest = keel_setting_find(camera, "near");
    const keel_setting *farthest = keel_setting_find(camera, "far");
    if (!nearest || !farthest || !nearest->value.type || !farthest->value.type) return;
    if (nearest->value.number < farthest->value.number) return;
    keel_report(diag, KEEL_WARNING, farthest->where,
                "\"far\" is not beyond \"near\", so this camera sees nothing");
}

static bool computes_alpha(const keel_setting *color) {
    if (!color || !color->term.expr || color->value.type != KEEL_NONE) return false;
    if (!color->parts) return strstr(keel_expr_text(color->term.expr), "rgba(") != NULL;
    const keel_setting *alpha = &color->parts[3];
    return alpha->value.type == KEEL_NONE ? alpha->term.expr != NULL : alpha->value.number < 1;
}

/* Whether a surface blends is settled before any node has a colour. */
static void check_alpha(const keel_setting *material, keel_diag *diag) {
    const keel_setting *color = keel_setting_find(material, "color");
    if (!computes_alpha(color) || keel_setting_find(material, "alpha") ||
        keel_setting_find(material, "alpha_cutoff"))
        return;
    keel_report(
        diag, KEEL_WARNING, color->where,
        "a computed colour does not turn on blending; add \"alpha: blend\" or \"alpha: opaque\"");
}

static void check_sprite(const keel_setting *texture, keel_diag *diag) {
    static const char *const placing[] = {"offset", "scale", "rotation"};
    for (size_t i = 0; i < KEEL_COUNT(placing); i++) {
        const keel_setting *field = keel_setting_find(keel_setting_fields(texture), placing[i]);
        if (field)
            keel_report(
                diag, KEEL_WARNING, field->where,
                "\"%s\" does nothing in an effect's texture, which covers each particle once",
                placing[i]);
    }
}

static void check_textures(const keel_setting *setting, keel_diag *diag) {
    for (size_t i = 0; i < setting->count; i++) check_textures(&setting->items[i], diag);
    const keel_config *held = setting->config;
    if (held && held->kind->type == KEEL_TYPE_OF(keel_texture_config) && !held->partial &&
        !keel_setting_find(&held->settings, "file"))
        keel_report(diag, KEEL_WARNING, setting->where,
                    "this texture does nothing without \"file\"");
}

/* Such a material's texture may only place an image that the model's file has. */
static bool inherits(const keel_config *config) {
    const keel_material_config *material =
        keel_config_data(config, KEEL_TYPE_OF(keel_material_config));
    return material && material->inherit;
}

void keel_warn_of_idle_fields(const keel_config *config, keel_diag *diag) {
    const keel_setting *camera = keel_setting_find(&config->settings, "camera");
    if (keel_is_node_config(config)) check_depth(camera, diag);
    /* What is missing may yet be picked, chosen or mended. */
    if (config->partial || config->pick_count || config->trial_count) return;
    const char *kind = config->kind->name;
    check_group(kind, &config->settings, diag);
    if (!inherits(config)) check_textures(&config->settings, diag);
    if (keel_same(kind, "material")) check_alpha(&config->settings, diag);
    if (keel_same(kind, "effect"))
        check_sprite(keel_setting_find(&config->settings, "texture"), diag);
    if (!keel_is_node_config(config)) return;
    check_group("camera", camera, diag);
    check_group("light", keel_setting_find(&config->settings, "light"), diag);
}
