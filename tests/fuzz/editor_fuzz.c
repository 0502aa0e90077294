/* An input is a visit to an editor that has just opened a small project. A line `key=value` sets an
 * argument for the requests after it: JSON, or else text. Any other line is a route to call with
 * those arguments, or with the body that follows a space. No C is ever compiled. */
#include "fuzz/text.h"
#include "fuzz/text_mutator.h"

#include "editor/route.h"
#include "vfs/path.h"

#include <unistd.h>

#define SECRET "Sesame"
#define HIDDEN "kind: model\nshape: box\ndoc: " SECRET "\n"

#define CONFIG                                                                            \
    "material:\n Red: &red {color: \"#ff0000\"} # Warm\n Pink: {<<: *red, metallic: 1}\n" \
    "actor:\n Flag:\n  params:\n   speed: 2\n   Look: {paths: [model.material]}\n"        \
    "   Size: {choices: {Small: {scale: 0.5}, Big: {scale: 2}}}\n"                        \
    "  model: flag.yaml\n  rotation: = vec3(0, time * speed, 0)\n  tags: [a, b]\n"        \
    "scene:\n Main:\n  children:\n   eye: {position: [0, 0, 9], camera: {}}\n"            \
    "   flag: {use: Flag, with: {Look: Red}, on: {start: {wait: 1}}}\n"                   \
    "   row: {use: Flag, repeat: 2}\n   rock: {model: Rock}\n"                            \
    "  local:\n   model:\n    Rock: {shape: box}\n"

#define MAIN "subject={\"kind\":\"scene\",\"name\":\"Main\"}\n"
#define FLAG "subject={\"kind\":\"actor\",\"name\":\"Flag\"}\n"
#define VIEW "width=8\nheight=8\n"

enum { MOST_REQUESTS = 6 };

static const char *const visits[] = {
    "state {}\nproject/list\nproblems/check\nproblems/list\nproblems/clear",
    FLAG "project/uses\nname=Sail\nproject/rename\nproject/delete\ndrafts/undo\ndrafts/redo",
    "subject={\"kind\":\"model\",\"name\":\"flag.yaml\"}\nname=a/b.yaml\nproject/rename\ndrafts/"
    "save",
    "kind=actor\nname=A/B\nuse=Flag\nproject/create\ndrafts/revert",
    "copy={\"kind\":\"material\",\"name\":\"Pink\"}\nname=New\nproject/create",
    "kind=model\nname=New\nowner={\"kind\":\"scene\",\"name\":\"Main\"}\nproject/create",
    "subject={\"kind\":\"material\",\"name\":\"Pink\"}\npath=color\nvalue=#00ff00\nform/"
    "set\nproject/delete",
    "subject={\"kind\":\"settings\",\"name\":\"keel.yaml\"}\npath=symbols.wind\nvalue=2\nform/set",
    MAIN "path=children.flag\ndepth=2\nform/get\nkey=new\nform/"
         "rename\npath=children.row\nto=0\nform/move",
    MAIN "path=children.rock.model.material.color\nvalue=[1,0,0]\nmerge=drag\nform/set\nform/reset",
    MAIN "path=children.flag.with.Size\nvalue=Big\nform/set\nform/remove",
    MAIN "path=children.flag.on.events.start.do\nindex=0\nvariant=wait\nform/add",
    MAIN "path=children\nkey=new\nuse=Flag\nform/add",
    FLAG "path=position.x\nexpression=speed * 2\nnode=row[1]\nform/evaluate\nform/set",
    FLAG "path=scale\nname=Big\nform/expose\npath=\ndeclaration={\"default\":1}\nform/declare",
    FLAG "path=params.speed\nkey=pace\nform/rename\npath=tags[0]\nto=1\nform/move\nform/remove",
    "file=flag.yaml\nsource/read\ntext=\"kind: model\\nshape: cone\"\nsource/write\ndrafts/diff",
    "file=config/b.yaml\ntext=actor: {A: {use: "
    "A}}\nforce=true\nsource/write\nproblems/list\ndrafts/save",
    "file=flag.yaml\nstamp=0\nkeep=mine\ndrafts/resolve\nfile=door/hidden.yaml\nsource/read",
    "file=src/hidden.yaml\nsource/read\nfile=../outside/hidden.yaml\ntext=a\nsource/write",
    VIEW "node=flag\nview/draw\nat=[0.5,0.5]\nview/pick\nview/aim",
    VIEW "alone={\"subject\":{\"kind\":\"material\",\"name\":\"Red\"}}\nview/draw",
    VIEW "camera={\"eye\":[0,1,5],\"target\":[0,0,0],\"fov\":50}\nview/draw",
    "at=[0,1]\nevents=[{\"down\":\"a\"},{\"text\":\"b\"},{\"gesture\":\"up\"}]\nview/play\nrun/"
    "step",
    "open=[\"\",\"row[]\"]\nreveal=row[1]\nsearch=ro\nnodes/list\nnode=flag#1.1\nnodes/get",
    "paused=true\ntime_scale=2\nrun/set\nticks=2\nrun/step\nscene=Main\nrun/restart\nrun/"
    "scenes\nrun/times",
    "node=row[0]\nnodes/get\nnode=eye\nnodes/get",
    MAIN
    "path=children.flag.body\nform/add\npath=children.flag.effect\nform/add\nnode=flag\nnodes/get",
    MAIN "path=children.rock.interface\nform/add\ndepth=3\nform/get\n" VIEW "node=rock\nview/draw"};

static const char *const hidden[] = {"outside/hidden.yaml", "game/src/hidden.yaml"};

typedef struct {
    keel_editor *editor;
    const char *folder;
    json_t *arguments;
    bool knows_secret, has_saved;
} visit;

void fuzz_seeds(void) {
    for (size_t i = 0; i < KEEL_COUNT(visits); i++) fuzz_seed_text(visits[i]);
}

static const char *make_project(const char *top) {
    const char *game = test_format("%s/game", top);
    test_write(game, "keel.yaml", "symbols: {wind: 1}\n");
    test_write(game, "config/main.yaml", CONFIG);
    test_write(game, "flag.yaml", "kind: model\nshape: plane\n");
    for (size_t i = 0; i < KEEL_COUNT(hidden); i++) test_write(top, hidden[i], HIDDEN);
    require(!symlink("../outside", test_format("%s/door", game)));
    return game;
}

static void *create_canvas(const keel_renderer_desc *desc, keel_diag *diag) {
    (void)desc, (void)diag;
    return keel_alloc(1, 1);
}

static keel_image *read_canvas(void *self, uint32_t target) {
    (void)self, (void)target;
    return keel_image_create(1, 1, NULL);
}

/* It can be read, so that the editor starts no graphics driver for its pictures. */
static const keel_render_system canvas = {
    .name = "canvas", .create = create_canvas, .destroy = free, .read = read_canvas};

/* The answer's JSON, or NULL if it is a refusal. */
static json_t *ask(const visit *v, const char *route, const char *body) {
    keel_answer answer = keel_editor_answer(v->editor, route, body, strlen(body));
    const char *text = answer.about ? answer.about : answer.bytes;
    json_t *json = json_loads(text, JSON_ALLOW_NUL, NULL);
    require(json_is_object(json));
    require(v->knows_secret || !strstr(text, SECRET));
    if (answer.status != KEEL_HTTP_OK) {
        require(json_array_size(json_object_get(json, "messages")));
        json_decref(json);
        json = NULL;
    }
    keel_answer_free(&answer);
    return json;
}

static json_t *state_of(const visit *v, const char *key) {
    json_t *state = ask(v, "state", "");
    json_t *value = json_incref(json_object_get(state, key));
    json_decref(state);
    require(value);
    return value;
}

/* This comes before each request, so no save can write elsewhere. */
static void require_drafts_inside(const json_t *unsaved) {
    for (size_t i = 0; i < json_array_size(unsaved); i++) {
        char *file =
            keel_file_path_normalize(keel_json_text_at(json_array_get(unsaved, i), "file"));
        require(file && !keel_starts_with(file, "door/") && !keel_starts_with(file, "src/"));
        free(file);
    }
}

static void request(visit *v, const char *route, const char *body) {
    json_t *before = state_of(v, "unsaved");
    require_drafts_inside(before);
    json_t *answer = ask(v, route, body);
    v->has_saved |= answer && keel_same(route, "drafts/save");
    if (!answer) {
        json_t *after = state_of(v, "unsaved");
        require(json_equal(before, after));
        json_decref(after);
    }
    json_decref(answer);
    json_decref(before);
}

/* Returns whether it was a request. */
static bool follow_line(visit *v, char *line) {
    char *mark = line + strcspn(line, "= ");
    char was = *mark;
    *mark = '\0';
    if (was == '=') {
        json_t *value = json_loads(mark + 1, JSON_DECODE_ANY, NULL);
        json_object_set_new(v->arguments, line, value ? value : keel_json_text(mark + 1));
        return false;
    }
    char *body = was ? keel_copy_text(mark + 1) : json_dumps(v->arguments, 0);
    request(v, line, body);
    free(body);
    return true;
}

static void require_undo_takes_all_back(const visit *v) {
    assert_string_equal(test_read(v->folder, "config/main.yaml"), CONFIG);
    for (json_t *answer; (answer = ask(v, "drafts/undo", ""));) json_decref(answer);
    json_t *unsaved = state_of(v, "unsaved");
    require(json_array_size(unsaved) == 0);
    json_decref(unsaved);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_mute();
    const char *top = test_folder();
    char *text = keel_copy(bytes, size), *rest = text;
    visit v = {.folder = make_project(top),
               .arguments = json_object(),
               .knows_secret = strstr(text, SECRET)};
    const keel_render_system *systems[] = {&canvas};
    v.editor = keel_editor_open(&(keel_app_desc){.project = v.folder,
                                                 .renderer = canvas.name,
                                                 .render_systems = systems,
                                                 .render_system_count = 1,
                                                 .threads = 1},
                                NULL);
    require(v.editor && v.editor->app);
    v.editor->app->desc.diag = &v.editor->said; /* Or the game prints its messages. */
    for (int asked = 0; rest && asked < MOST_REQUESTS;)
        asked += follow_line(&v, strsep(&rest, "\n"));
    keel_editor_poll(v.editor);
    keel_loop_advance(v.editor->app->loop);
    if (!v.has_saved) require_undo_takes_all_back(&v);
    keel_editor_close(v.editor);
    for (size_t i = 0; i < KEEL_COUNT(hidden); i++)
        assert_string_equal(test_read(top, hidden[i]), HIDDEN);
    json_decref(v.arguments);
    free(text);
    test_clean_up();
    return 0;
}

static char *likely_lines(void) {
    static const char *const values[] = {"0",
                                         "-1",
                                         "1e300",
                                         "null",
                                         "[]",
                                         "{}",
                                         "true",
                                         "",
                                         "a: b",
                                         "Flag",
                                         "Red",
                                         "Rock",
                                         "Main",
                                         "speed",
                                         "flag.yaml",
                                         "keel.yaml",
                                         "config/main.yaml"};
    static const char *const keys[] = {"value", "use", "name", "key", "file", "index", "to"};
    keel_text lines = {0};
    for (size_t i = 0; i < KEEL_COUNT(keys) * KEEL_COUNT(values); i++)
        keel_text_format(&lines, "%s=%s\n", keys[i % KEEL_COUNT(keys)],
                         values[i / KEEL_COUNT(keys)]);
    for (size_t i = 0; i < KEEL_COUNT(visits); i++) keel_text_format(&lines, "%s\n", visits[i]);
    keel_field field;
    for (size_t i = 0; keel_type_field(KEEL_TYPE_OF(keel_scene_config), i, &field); i++)
        keel_text_format(&lines, "path=%s\npath=children.flag.%s\n", field.name, field.name);
    keel_text_add(
        &lines,
        "path=local.model.Rock\npath=params.Size\npath=model.with\npath=body\npath=effect\npath="
        "interface\npath=behavior\npath=on\npath=mounts\npath=input.actions\n");
    for (size_t i = 0; i < keel_slice_count; i++) {
        for (const keel_route *route = keel_slices[i]->routes; route && route->name; route++)
            keel_text_format(&lines, "%s\n", route->name);
    }
    return lines.bytes;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    static char *lines;
    if (!lines) lines = likely_lines();
    return seed % 4 ? fuzz_add_line(bytes, size, room, lines, seed)
                    : LLVMFuzzerMutate(bytes, size, room);
}
