#include "editor/view/stage.h"

#include "asset/assets.h"
#include "base/diag.h"

#include <jansson.h>

#define BALL(material) "{model: {shape: sphere, segments: 64, material: " material "}}"
#define WIDGETS(style)                                                                         \
    "{style: " style ", interface: {type: panel, anchor: center, padding: [32, 24], gap: 14}," \
    " children: {title: {interface: {type: title, text: Title}},"                              \
    " label: {interface: {text: Pack my box with five dozen liquor jugs. 0123456789}},"        \
    " button: {interface: {type: button, text: Button}},"                                      \
    " toggle: {interface: {type: toggle, text: Toggle, checked: true}},"                       \
    " slider: {interface: {type: slider, value: 0.6}}}}"

/* In `body`, $ stands for the reference to the exhibit, and % for the file of a model. */
typedef struct {
    const char *kind;
    keel_staging staging;
    const char *body;
} setup;

static const setup setups[] = {
    {"scene", KEEL_STAGED_SCENE, NULL},
    {"actor", KEEL_STAGED_OBJECT, "$"},
    {"model", KEEL_STAGED_OBJECT, "{model: $}"},
    {"animation", KEEL_STAGED_OBJECT, "{model: {file: %}, animation: $}"},
    {"effect", KEEL_STAGED_OBJECT, "{effect: $}"},
    {"ground", KEEL_STAGED_OBJECT, "{ground: $}"},
    {"material", KEEL_STAGED_SAMPLE, BALL("$")},
    {"shader", KEEL_STAGED_SAMPLE, BALL("{shader: $}")},
    {"sky", KEEL_STAGED_SAMPLE,
     "{sky: $, children: {ball: " BALL("{metallic: 1, roughness: 0.1}") "}}"},
    {"texture", KEEL_STAGED_IMAGE,
     "{rotation: [90, 0, 0], model: {shape: plane,"
     " material: {shading: unlit, alpha: blend, double_sided: true, texture: $}}}"},
    {"interface", KEEL_STAGED_SCREEN, "{interface: $}"},
    {"style", KEEL_STAGED_SCREEN, WIDGETS("$")},
    {"font", KEEL_STAGED_SCREEN, WIDGETS("{font: $}")},
};

static const char *kind_of_file(const keel_project *project, const char *path) {
    static const struct {
        const char *extension, *kind;
    } known[] = {{".png", "texture"}, {".jpg", "texture"}, {".jpeg", "texture"},
                 {".tga", "texture"}, {".bmp", "texture"}, {".webp", "texture"},
                 {".hdr", "sky"},     {".ttf", "font"},    {".otf", "font"}};
    for (size_t i = 0; i < KEEL_COUNT(known); i++) {
        if (keel_has_extension(path, known[i].extension)) return known[i].kind;
    }
    return keel_assets_takes_extension(project->assets, path) ? "model" : NULL;
}

static const setup *setup_of(const keel_project *project, const keel_exhibit *exhibit) {
    const char *kind =
        keel_same(exhibit->kind, "file") ? kind_of_file(project, exhibit->name) : exhibit->kind;
    for (size_t i = 0; i < KEEL_COUNT(setups); i++) {
        if (keel_same(setups[i].kind, kind)) return &setups[i];
    }
    return NULL;
}

keel_staging keel_exhibit_staging(const keel_project *project, const keel_exhibit *exhibit) {
    const setup *found = setup_of(project, exhibit);
    return found ? found->staging : KEEL_STAGED_NOT;
}

/* An animation names clips and no model, so it borrows that of an actor that uses it. */
typedef struct {
    const char *animation;
    const char *file;
    keel_map seen;
} casting;

static void audition(void *user, const keel_config *config);

static void audition_held(casting *c, const keel_setting *setting) {
    if (setting->config) audition(c, setting->config);
    for (size_t i = 0; i < setting->count; i++) audition_held(c, &setting->items[i]);
}

static void audition(void *user, const keel_config *config) {
    casting *c = user;
    keel_map_entry *seen = keel_map_put(&c->seen, &config, sizeof config);
    if (c->file || seen->value || !keel_is_node_config(config)) return;
    seen->value = c;
    const keel_setting *animation = keel_setting_find(&config->settings, "animation");
    const keel_setting *model = keel_setting_find(&config->settings, "model");
    if (animation && animation->config && keel_same(animation->config->name, c->animation) &&
        model && model->config)
        c->file = ((const keel_model_config *)model->config->data)->file;
    audition_held(c, &config->settings);
}

static const char *performer_of(keel_project *project, const char *animation) {
    casting c = {.animation = animation};
    keel_configs_visit(project->configs, audition, &c);
    keel_map_free(&c.seen);
    return c.file;
}

/* JSON's strings are YAML's too. A leading = is doubled, or it would start an expression. */
static void add_quoted(keel_text *yaml, const char *text) {
    json_t *string = json_sprintf("%s%s", *text == '=' ? "=" : "", text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    keel_text_add(yaml, quoted ? quoted : "''");
    free(quoted);
    json_decref(string);
}

static bool write_body(keel_text *yaml, keel_project *project, const keel_exhibit *exhibit,
                       keel_diag *diag) {
    const setup *found = setup_of(project, exhibit);
    bool plays = exhibit->clip && keel_same(found->kind, "model");
    for (const char *at = plays ? "{model: $, animation: {clip: @}}" : found->body; *at; at++) {
        if (*at == '$') {
            keel_text_add(yaml, "{use: ");
            add_quoted(yaml, exhibit->name);
            keel_text_add(yaml, "}");
        } else if (*at == '@' && plays) {
            add_quoted(yaml, exhibit->clip);
        } else if (*at == '%') {
            const char *file = performer_of(project, exhibit->name);
            if (!file)
                return KEEL_FAIL(diag, KEEL_NOWHERE,
                                 "no actor that has a model file uses the animation \"%s\", so "
                                 "there is nothing to play it on",
                                 exhibit->name);
            add_quoted(yaml, file);
        } else {
            keel_text_add_bytes(yaml, at, 1);
        }
    }
    return true;
}

const keel_config *keel_exhibit_actor(keel_project *project, const keel_exhibit *exhibit,
                                      keel_diag *diag) {
    keel_text yaml = {0};
    const keel_config *actor = NULL;
    if (write_body(&yaml, project, exhibit, diag)) {
        keel_loose_body body = {"actor", yaml.bytes, exhibit->owner_kind, exhibit->owner_name};
        actor = keel_configs_resolve(project->configs, body, diag);
    }
    keel_text_free(&yaml);
    return actor;
}
