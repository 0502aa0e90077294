#include "fixture.h"

#include "base/map.h"
#include "support/json.h"
#include "support/play.h"

#include <zlib.h>

enum { FLOAT_CLASS = 5, PRIMITIVES = 8, FINAL = 1, COLLECTION = 4, MAP = 8 };

/* Ids of one sort. */
typedef struct numbering {
    keel_map names;
    uint32_t highest;
} numbering;

typedef struct writer {
    keel_text out;
    int version;
    uint32_t highest_object;
    numbering classes, fields[32];
} writer;

json_t *described(const char *description) {
    const char *text = test_json_text(description);
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    if (!json) test_fail(__FILE__, __LINE__, "%s at %d", error.text, error.position);
    return json;
}

static const char *class_of(const json_t *value) {
    const char *name = json_string_value(json_object_get(value, "$"));
    if (name)
        return keel_starts_with(name, "ct.") ? test_format("com.threerings%s", name + 2) : name;
    if (json_is_object(value)) return "java.util.HashMap";
    if (json_is_string(value)) return "java.lang.String";
    if (json_is_boolean(value)) return "java.lang.Boolean";
    if (json_is_number(value)) return "java.lang.Float";
    const json_t *first = json_array_get(value, 0);
    return json_is_real(first) ? "[F" : json_is_integer(first) ? "[S" : "java.util.ArrayList";
}

static void put_fixed(writer *to, uint32_t number, int size) {
    while (size--) keel_text_add_bytes(&to->out, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
}

static void put_varint(writer *to, uint32_t number) {
    for (; number > 0x7F; number >>= 7) put_fixed(to, number | 0x80, 1);
    put_fixed(to, number, 1);
}

static void put_id(writer *to, uint32_t id, uint32_t *highest) {
    if (to->version == 0)
        put_fixed(to, id, *highest < UINT8_MAX ? 1 : 2);
    else
        put_varint(to, id);
    if (id > *highest) *highest = id;
}

static void put_count(writer *to, size_t count) {
    if (to->version == 2)
        put_varint(to, (uint32_t)count);
    else
        put_fixed(to, (uint32_t)count, 4);
}

static void put_text(writer *to, const char *text) {
    put_fixed(to, (uint32_t)strlen(text), 2);
    keel_text_add(&to->out, text);
}

static void put_float(writer *to, const json_t *number) {
    union {
        float real;
        uint32_t bits;
    } cell = {(float)json_number_value(number)};
    put_fixed(to, cell.bits, 4);
}

static uint32_t index_of(numbering *ids, const char *name) {
    const keel_map_entry *entry = keel_map_put_text(&ids->names, name);
    return (uint32_t)(entry - ids->names.entries);
}

static uint32_t put_class(writer *to, const char *name) {
    size_t known = to->classes.names.count;
    uint32_t index = index_of(&to->classes, name);
    put_id(to, PRIMITIVES + 1 + index, &to->classes.highest);
    if (index < known) return index;
    put_text(to, name);
    put_fixed(to, strstr(name, "HashMap") ? MAP : strstr(name, "ArrayList") ? COLLECTION : 0, 1);
    return index;
}

static void put_value(writer *to, json_t *value);

/* A number is declared `float`, and anything else `Object`. */
static void put_field(writer *to, numbering *fields, const char *name, json_t *value) {
    bool bare = json_is_number(value);
    size_t known = fields->names.count;
    uint32_t index = index_of(fields, test_format("%s %d", name, bare));
    put_id(to, index + (to->version < 2), &fields->highest);
    if (index == known) {
        put_id(to, to->highest_object + 1, &to->highest_object);
        put_text(to, name);
        if (bare)
            put_id(to, FLOAT_CLASS, &to->classes.highest);
        else
            put_class(to, "java.lang.Object");
    }
    if (bare)
        put_float(to, value);
    else
        put_value(to, value);
}

static void put_members(writer *to, json_t *object, numbering *fields) {
    bool is_map = !json_object_get(object, "$");
    const char *name = NULL;
    json_t *member = NULL;
    put_count(to, json_object_size(object) - !is_map);
    json_object_foreach(object, name, member) {
        if (is_map) {
            json_t *key = json_string(name);
            put_value(to, key);
            put_value(to, member);
            json_decref(key);
        } else if (*name != '$') {
            put_field(to, fields, name, member);
        }
    }
}

static void put_items(writer *to, const json_t *array, const char *class_name) {
    if (*class_name == '[')
        put_fixed(to, (uint32_t)json_array_size(array), 4);
    else
        put_count(to, json_array_size(array));
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        if (keel_same(class_name, "[F"))
            put_float(to, item);
        else if (keel_same(class_name, "[S"))
            put_fixed(to, (uint32_t)json_integer_value(item), 2);
        else
            put_value(to, item);
    }
}

static const char *text_of(json_t *value) {
    return json_string_value(json_is_object(value) ? json_object_get(value, "constant") : value);
}

static void put_value(writer *to, json_t *value) {
    put_id(to, json_is_null(value) ? 0 : to->highest_object + 1, &to->highest_object);
    if (json_is_null(value)) return;
    uint32_t index = put_class(to, class_of(value));
    require(index < KEEL_COUNT(to->fields));
    if (text_of(value))
        put_text(to, text_of(value));
    else if (json_is_object(value))
        put_members(to, value, &to->fields[index]);
    else if (json_is_array(value))
        put_items(to, value, class_of(value));
    else if (json_is_number(value))
        put_float(to, value);
    else
        put_fixed(to, json_is_true(value), 1);
}

static void put_element(keel_text *out, const char *tag, json_t *value) {
    if (json_is_null(value)) {
        keel_text_format(out, "<%s/>", tag);
        return;
    }
    keel_text_format(out, "<%s class=\"%s\">", tag, class_of(value));
    const char *name = NULL;
    json_t *member = NULL;
    if (text_of(value)) keel_text_add(out, text_of(value));
    if (json_is_number(value)) keel_text_format(out, "%.9g", json_number_value(value));
    if (json_is_boolean(value)) keel_text_add(out, json_is_true(value) ? "true" : "false");
    for (size_t i = 0; i < json_array_size(value); i++) {
        member = json_array_get(value, i);
        if (*class_of(value) == '[')
            keel_text_format(out, "%s%.9g", i ? ", " : "", json_number_value(member));
        else
            put_element(out, "entry", member);
    }
    json_object_foreach(text_of(value) ? NULL : value, name, member) {
        bool is_map = !json_object_get(value, "$");
        if (is_map) keel_text_format(out, "<key>%s</key>", name);
        if (*name == '$')
            keel_text_add(out, "\n");
        else
            put_element(out, is_map ? "value" : name, member);
    }
    keel_text_format(out, "</%s>", tag);
}

static void compress_payload(keel_text *file) {
    enum { HEADER = 8 };
    uLongf size = compressBound(file->size);
    Bytef *packed = malloc(size);
    assert_int_equal(compress(packed, &size, (Bytef *)file->bytes + HEADER, file->size - HEADER),
                     Z_OK);
    keel_text_cut(file, HEADER);
    keel_text_add_bytes(file, packed, size);
    free(packed);
}

keel_text exported(const char *description, int form) {
    json_t *value = described(description);
    writer to = {.version = form % VERSIONS};
    if (form == XML_FORM) {
        keel_text_add(&to.out, "<java version=\"1.0\">");
        put_element(&to.out, "object", value);
        keel_text_add(&to.out, "</java>");
    } else {
        put_fixed(&to, 0xFACEAF0E, 4);
        put_fixed(&to, 0x1000U + (uint32_t)to.version, 2);
        put_fixed(&to, form < VERSIONS ? 0 : 0x1000, 2);
        put_value(&to, value);
        if (form >= VERSIONS) compress_payload(&to.out);
    }
    keel_map_free(&to.classes.names);
    for (size_t i = 0; i < KEEL_COUNT(to.fields); i++) keel_map_free(&to.fields[i].names);
    json_decref(value);
    return to.out;
}

void write_export(const char *folder, const char *path, const char *description, int form) {
    keel_text file = exported(description, form);
    test_write_bytes(folder, path, file.bytes, file.size);
    keel_text_free(&file);
}

void write_png(const char *folder, const char *path) { play_paint(folder, path, 0xc80000); }

const keel_model *load_model(const char *folder, const char *path, keel_diag *diag) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, path, (keel_location){0}, diag);
    keel_assets_destroy(assets);
    keel_release(vfs);
    return model;
}

json_t *converted(const char *file) {
    const char *out = test_format("%s/out.json", test_folder());
    assert_status(test_keel("convert", file, out), 0);
    json_t *json = json_load_file(out, JSON_ALLOW_NUL, NULL);
    require(json);
    return json;
}

#define CONFIG(name) "'$': 'ct.opengl.model.config." name "'"
#define MODEL(kind)                                                                         \
    "{" CONFIG("ModelConfig") ", 'implementation': {" CONFIG(                               \
        kind) ", 'materialMappings': ["                                                     \
              "{'$': 'a.Mapping', 'texture': 'skin.png', 'material': {'$': 'a.Reference', " \
              "'name': 'Plain',"                                                            \
              "'arguments': {'Texture': {'$': 'a.Reference', 'name': 'Image',"              \
              "'arguments': {'File': 'art/skin.png'}}}}}], "
#define MESH_SET(more)                                                                           \
    "{'$': 'a.MeshSet', 'visible': [{'$': 'a.Mesh', 'texture': 'skin.png', 'geometry': {"        \
    "'$': 'a.Geometry', 'mode': {'$': 'a.Mode', 'constant': 'TRIANGLES'}, 'indices': [0, 1, 2]," \
    "'vertexArray': {'$': 'a.Array', 'size': 3, 'stride': 20, 'offset': 8,"                      \
    "'floatArray': [0.0, 0, 0, 0, 0,  1, 0, 1, 0, 0,  0, 1, 0, 0, 2]},"                          \
    "'texCoordArrays': [{'$': 'a.Array', 'size': 2, 'floatArray': [0.0, 0, 1, 0, 0, 1]}]" more   \
    "}}]}"
#define SKIN                                                                         \
    ", 'bones': ['root', 'arm'], 'vertexAttribArrays': ["                            \
    "{'$': 'a.Array', 'name': 'boneIndices', 'size': 1, 'floatArray': [0.0, 0, 1]}," \
    "{'$': 'a.Array', 'name': 'boneWeights', 'size': 1, 'floatArray': [1.0, 1, 1]}]"
#define SKELETON                                                                          \
    "'root': {'$': 'a.Node', 'name': 'root', 'children': [{'$': 'a.Node', 'name': 'arm'," \
    "'transform': {'$': 'ct.math.Transform3D', 'translation': [0.0, 0, 1]}}]},"           \
    "'animationMappings': [{'$': 'a.Mapping', 'name': 'wave',"                            \
    "'animation': {'$': 'a.Reference', 'name': 'moves/wave.dat'}}], "

const char static_model[] = MODEL("StaticConfig") "'meshes': " MESH_SET("") "}}";
const char skinned_model[] = MODEL("ArticulatedConfig") SKELETON "'skin': " MESH_SET(SKIN) "}}";
const char animation[] =
    "{'$': 'ct.opengl.model.config.AnimationConfig', 'implementation': {'$': 'a.Imported',"
    "'rate': 4, 'loop': true, 'targets': ['tail', 'arm'], 'transforms': ["
    "[null, {'$': 'ct.math.Transform3D', 'translation': [0.0, 0, 1]}],"
    "[null, {'$': 'ct.math.Transform3D', 'matrix': [0.0,-1,0,0, 1,0,0,0, 0,0,1,3, 0,0,0,1]}]]}}";

const char texture_group[] =
    "[{'$': 'a.Texture', 'name': 'Base', 'parameters': ["
    "  {'$': 'a.Parameter$Direct', 'name': 'Source', 'paths': ['implementation.contents.file']},"
    "  {'$': 'a.Parameter$Direct', 'name': 'Blur', 'paths': ['implementation.max_anisotropy']},"
    "  {'$': 'a.Parameter$Choice', 'name': 'Edges', 'directs': [{'$': 'a.Parameter$Direct',"
    "    'name': 'Wrap', 'paths': ['implementation.wrap_s']}], 'options': [{'$': 'a.Option',"
    "    'name': 'Clamp', 'arguments': {'Wrap': {'$': 'a.Wrap', 'constant': 'CLAMP_TO_EDGE'}}}]}]},"
    " {'$': 'a.Texture', 'name': 'Image', 'parameters': [{'$': 'a.Parameter$Direct',"
    "   'name': 'File', 'paths': ['implementation.texture[\\'Source\\']']}],"
    "  'implementation': {'$': 'a.TextureConfig$Derived',"
    "   'texture': {'$': 'a.Reference', 'name': 'Base', 'arguments': {'Edges': 'Clamp'}}}}]";

const char material_group[] =
    "[{'$': 'a.Material', 'name': 'Plain', 'sheen': 2, 'parameters': [{'$': 'a.Parameter$Direct',"
    "'name': 'Texture', 'paths': "
    "['implementation.techniques[0].enqueuer.passes[0].texture_state.units[0].texture']}]}]";
