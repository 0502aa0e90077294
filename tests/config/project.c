#include "config/project.h"

#include "reflect/value.h"

KEEL_TYPE(Texture, KEEL_FIELD(file, .file = true), KEEL_FIELD(smooth));
KEEL_TYPE(Material, KEEL_FIELD(color, .initial = 1), KEEL_REF(texture, Texture),
          KEEL_FIELD(roughness, .min = 0, .max = 1, .initial = 0.5), KEEL_FIELD(metallic));
KEEL_ENUM(Shape, "box", "sphere");
KEEL_TYPE(Model, KEEL_FIELD(file, .file = true, .one_of = "source"),
          KEEL_FIELD_AS(shape, Shape, .one_of = "source"), KEEL_REF(material, Material),
          KEEL_REF_MAP(materials, Material));
KEEL_TYPE(Camera, KEEL_FIELD(fov, .initial = 60));
KEEL_TYPE(Actor, KEEL_FIELD(position), KEEL_FIELD(scale, .initial = 1, .fills = true),
          KEEL_FIELD(visible, .initial = 1), KEEL_FIELD(repeat, .min = 0), KEEL_FIELD(label),
          KEEL_REF(model, Model), KEEL_REF(camera, Camera), KEEL_MAP(symbols),
          KEEL_MAP(components, .family = "component"), KEEL_REF_MAP(children, Actor));
KEEL_TYPE(Scene, KEEL_BASE(actor, Actor), KEEL_FIELD(background));
KEEL_TYPE(Coin, KEEL_FIELD(value, .initial = 5), KEEL_FIELD(spin));
KEEL_TYPE(Blast, KEEL_FIELD(radius, .initial = 2));
KEEL_TYPE(Level, KEEL_FIELD(damage, .min = 0, .max = 99), KEEL_FIELD(reach, .initial = 1));
KEEL_TYPE(Weapon, KEEL_FIELD_AS(base, Level), KEEL_LIST_AS(levels, Level), KEEL_LIST(tags),
          KEEL_REF_LIST(skins, Material), KEEL_FIELD(effect, .family = "effect"));

project project_create(const char *yaml) {
    project p = {.folder = test_folder()};
    test_write(p.folder, "config/main.yaml", yaml);
    test_write(p.folder, "red.png", "");
    test_write(p.folder, "art/blue.png", "");
    test_write(p.folder, "fox.glb", "");
    keel_vfs *vfs = keel_vfs_open(p.folder, &p.diag);
    p.configs = keel_configs_create(&(keel_configs_desc){.vfs = vfs});
    keel_release(vfs);
    require(p.configs);
    const keel_kind_desc kinds[] = {
        {.name = "actor", .type = KEEL_TYPE_OF(Actor)},
        {.name = "scene", .type = KEEL_TYPE_OF(Scene), .has_locals = true},
        {.name = "model", .type = KEEL_TYPE_OF(Model), .asset_field = "file", .has_locals = true},
        {.name = "material", .type = KEEL_TYPE_OF(Material)},
        {.name = "texture", .type = KEEL_TYPE_OF(Texture), .asset_field = "file"},
        {.name = "weapon", .type = KEEL_TYPE_OF(Weapon)}};
    for (size_t i = 0; i < KEEL_COUNT(kinds); i++) {
        require(keel_configs_add_kind(p.configs, &kinds[i], &p.diag));
    }
    keel_configs_place_kind(p.configs, "actor");
    keel_configs_place_kind(p.configs, "scene");
    require(keel_configs_add_variant(p.configs, "component", KEEL_TYPE_OF(Coin), &p.diag));
    require(keel_configs_add_variant(p.configs, "effect", KEEL_TYPE_OF(Coin), &p.diag));
    require(keel_configs_add_variant(p.configs, "effect", KEEL_TYPE_OF(Blast), &p.diag));
    return p;
}

project project_load(const char *yaml) {
    project p = project_create(yaml);
    bool loaded = keel_configs_load(p.configs, &p.diag);
    assert_silent(&p.diag);
    require(loaded);
    return p;
}

void project_end(project *p) {
    keel_configs_destroy(p->configs);
    keel_diag_clear(&p->diag);
}

const char *project_refusal(const char *yaml, size_t errors) {
    project p = project_create(yaml);
    bool passed = keel_configs_check(p.configs, &p.diag);
    const char *said = test_said(&p.diag);
    if (p.diag.errors != errors || passed != (errors == 0)) {
        test_fail(__FILE__, __LINE__, "wanted %zu errors from\n%.999s\ngot\n%s", errors, yaml,
                  said);
    }
    project_end(&p);
    return said;
}

const keel_config *project_get(project *p, const char *kind, const char *name, const char *with) {
    keel_argument argument = {0};
    if (with) {
        size_t length = strcspn(with, "=");
        argument =
            (keel_argument){test_format("%.*s", (int)length, with), keel_string(with + length + 1)};
    }
    const keel_config *config =
        keel_configs_get_yaml(p->configs, kind, name, &argument, with != NULL, &p->diag);
    if (!config) test_fail(__FILE__, __LINE__, "no %s %s:\n%s", kind, name, test_said(&p->diag));
    keel_release(config);
    return config;
}

const char *config_show(const keel_config *config, const char *path) {
    keel_diag diag = {0};
    keel_value value;
    require(config);
    keel_object_get(config->kind->type, config->data, path, &value, &diag);
    assert_silent(&diag);
    keel_text text = {0};
    keel_value_write(&text, value);
    const char *shown = test_format("%s", keel_text_get(&text));
    keel_text_free(&text);
    return shown;
}

const char *project_show(project *p, const char *kind, const char *name, const char *path,
                         const char *with) {
    return config_show(project_get(p, kind, name, with), path);
}

const keel_setting *setting_at(const keel_config *config, const char *path) {
    const keel_setting *setting = &config->settings;
    while (*path) {
        size_t length = strcspn(path, ".");
        if (setting->config) setting = &setting->config->settings;
        setting = keel_setting_find(setting, test_format("%.*s", (int)length, path));
        require(setting);
        path += length + (path[length] == '.');
    }
    return setting;
}

bool project_edit(project *p, const char *path, const char *text) {
    keel_diag_clear(&p->diag);
    test_write(p->folder, path, text);
    return keel_configs_reload(p->configs, &path, 1, &p->diag);
}
