#include "threads/crowd.h"

#include "base/text.h"

enum { LONERS = 2100 };

/* Full chunks, which hang from one parent and share their columns' warnings. */
static const char flock[] =
    "   flock:\n"
    "    repeat: 1500\n"
    "    model: {}\n"
    "    symbols:\n"
    "     word: '= if((index + tick) % 3 == 0, \"up\", \"down\")'\n"
    "     root: = sqrt(1400 - tick * index)\n"
    "    position: = vec3(random(index, 1) * 30 - 15, random(index, 2) * 30 - 15, -root / 9)\n"
    "    rotation: = vec3(index, tick * 20, 0)\n"
    "    scale: [0.2, 0.2, 0.2]\n";

static void add_loner(keel_text *yaml, int i, const char *function) {
    keel_text_format(yaml,
                     "   n%d:\n"
                     "    model: {}\n"
                     "    position: = vec3(%d + tick / 8, %d, -20)\n",
                     i, i % 66 - 33, i / 66 - 16);
    if (i % 300 == 7) {
        keel_text_format(yaml, "    symbols: {own: = %s(1.5 - tick)}\n", function);
    } else if (i % 300 == 150) {
        keel_text_add(yaml, "    symbols: {a: = sqrt(1.5 - tick), b: = 1 / (2 - tick)}\n");
    } else if (i % 10 == 0) {
        keel_text_add(yaml,
                      "    symbols: {label: '= \"tick \" + if(tick == 4, \"four\", \"other\")'}\n");
    } else if (i % 100 == 1) {
        keel_text_add(yaml,
                      "    children: {moon: {position: [0, 0, 5], model: {shape: sphere}}}\n");
    }
}

const char *crowd_project(const char *function) {
    keel_text yaml = {0};
    keel_text_format(&yaml, SCENE CAMERA "%s", flock);
    for (int i = 0; i < LONERS; i++) add_loner(&yaml, i, function);
    const char *folder = play_project("window: {width: 96, height: 96}\n", yaml.bytes);
    keel_text_free(&yaml);
    return folder;
}

void crowd_assert_shared(const char *folder, const char *path) {
    const char *trace = test_read(folder, path);
    require(strstr(trace, "\"name\":\"expressions and transforms\""));
    require(strstr(trace, "\"name\":\"culling\""));
    require(strstr(trace, "\"name\":\"instances\""));
}
