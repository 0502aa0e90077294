/* A scratch project, with kinds shaped like the engine's and one like a game's. */
#ifndef KEEL_TESTS_CONFIG_PROJECT_H
#define KEEL_TESTS_CONFIG_PROJECT_H

#include "support/test.h"

#include "config/resolved.h"

typedef struct {
    const char *file;
    bool smooth;
} Texture;

typedef struct {
    keel_color color;
    const Texture *texture;
    float roughness, metallic;
} Material;

typedef enum { BOX, SPHERE } Shape;

typedef struct {
    const char *file;
    Shape shape;
    const Material *material;
    KEEL_MAP_OF(const Material *) materials;
} Model;

typedef struct {
    float fov;
} Camera;

typedef struct Actor Actor;
struct Actor {
    keel_vec3 position, scale;
    bool visible;
    int repeat;
    const char *label;
    const Model *model;
    const Camera *camera;
    KEEL_MAP_OF(keel_value) symbols;
    KEEL_MAP_OF(keel_variant) components;
    KEEL_MAP_OF(const Actor *) children;
};

typedef struct {
    Actor actor;
    keel_color background;
} Scene;

typedef struct {
    int value;
    float spin;
} Coin;

typedef struct {
    float radius;
} Blast;

typedef struct {
    int damage;
    double reach;
} Level;

typedef struct {
    Level base;
    KEEL_LIST_OF(Level) levels;
    KEEL_LIST_OF(const char *) tags;
    KEEL_LIST_OF(const Material *) skins;
    keel_variant effect;
} Weapon;

KEEL_DECLARE_TYPE(Actor);
KEEL_DECLARE_TYPE(Material);
KEEL_DECLARE_TYPE(Weapon);
KEEL_DECLARE_TYPE(Level);
KEEL_DECLARE_TYPE(Coin);
KEEL_DECLARE_TYPE(Blast);

typedef struct {
    const char *folder;
    keel_configs *configs;
    keel_diag diag;
} project;

/* Writes config/main.yaml and a few asset files. Nothing is loaded yet. */
project project_create(const char *yaml);

/* The same, and it must load without a word. */
project project_load(const char *yaml);
void project_end(project *p);

/* What a check of this config/main.yaml says. It must have exactly `errors` errors. */
const char *project_refusal(const char *yaml, size_t errors);

/* The config for `with`, which is "name=YAML" or NULL. The project's cache keeps it. */
const keel_config *project_get(project *p, const char *kind, const char *name, const char *with);

/* The value at a path in its struct, as text. */
const char *project_show(project *p, const char *kind, const char *name, const char *path,
                         const char *with);
const char *config_show(const keel_config *config, const char *path);

/* The setting at the end of keys joined by dots, going through configs. */
const keel_setting *setting_at(const keel_config *config, const char *path);

/* Writes a file and reloads it, with the diag cleared first. */
bool project_edit(project *p, const char *path, const char *text);

#define assert_shows(p, kind, name, path, with, want) \
    assert_string_equal(project_show(p, kind, name, path, with), want)

#endif
