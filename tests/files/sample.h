/* A project with one file of each kind of text, all with fractions and awkward names. */
#ifndef KEEL_TESTS_FILES_SAMPLE_H
#define KEEL_TESTS_FILES_SAMPLE_H

#include "support/command.h"
#include "support/saving.h"

static const char *const sample_files[][2] = {
    {"keel.yaml", "system: Réglages.XML\nmounts: [lieux.CFG]\nwindow: {width: 64, height: 48}\n"
                  "input: {actions: {jump: [space]}}\nsymbols: {风: 1.5, été: 0.25}\n"},
    {"Réglages.XML", "<?xml version='1.0' encoding='UTF-8'?>\n<Properties>\n"
                     "<Property Name='System.SimFrameRate'>12.5</Property>\n</Properties>\n"},
    {"lieux.CFG", "# Où?\n[General]\nFileSystem=./dé jà\n"},
    {"config/Scène.YAML",
     "scene:\n  Main:\n    children:\n"
     "      œil: {position: [0, 0, 3.5], camera: {}}\n"
     "      船: {use: Bâteau, with: {côte: 0.5}}\n"
     "      mot: {interface: {text: = 'fi ' + str(风)}}\n"
     "      témoin:\n        symbols:\n          dit: = str(风 + été) + ' à 港'\n"
     "          saut: = jump\n          vu: = node('../船').café\n"},
    {"config/bâteau.JSON",
     "\t{\n\t\"actor\": {\"B\\u00e2teau\": {\n\t\t\"params\": {\"côte\": 1},\n"
     "\t\t\"position\": {\"x\": \"= côte\"},\n\t\t\"model\": \"modèles\\/coque.Yml\",\n"
     "\t\t\"symbols\": {\"café\": \"\\ud83d\\ude00 \\\\ud83d\\\\ude00\"}}}\n}\n"},
    {"dé jà/modèles/coque.Yml", "kind: model\nfile: modèles/Coque 船.OBJ\nmaterials:\n"
                                "  Bleuté:\n    inherit: true\n    shading: UNLIT\n"
                                "    shader: {file: voilé.GLSL, uniforms: {tint: 0.75}}\n"},
    {"modèles/Coque 船.OBJ",
     "mtllib Matière.MTL\nusemtl Bleuté\nv -1.5 -1 0\nv 0.5 -1 0\nv 0 1.25 0\nf 1 2 3\n"},
    {"modèles/Matière.MTL", "newmtl Bleuté\nillum 2\nNi 1.5\nKd 0.25 0.5 1\n"},
    {"voilé.GLSL", "// Voilé\nuniform float tint;\n#define HALF \\\n    0.5\n"
                   "void surface(Point point, inout Material material) {\n"
                   "    material.color.r = tint * HALF; // À moitié\n}\n"},
    {"entrée.YML", "ticks:\n  2: {jump: down}\n"},
};

static inline const char *sample_project(const char *folder, test_saving saving) {
    for (size_t i = 0; i < sizeof sample_files / sizeof *sample_files; i++)
        test_save(folder, sample_files[i][0], sample_files[i][1], saving);
    return folder;
}

/* The words of a run that prints its nodes, and draws `picture`. */
#define SAMPLE_RUN(project, script, picture)                                         \
    "run", project, "--headless", "--frames", "3", "--input", script, "--dump", "-", \
        "--screenshot", picture

#endif
