/* A shipped game's program, and the note of what it needs. */
#include "app/module/module.h"
#include "cli/library_folder.h"
#include "cli/pack/pack.h"

#include <keel/kit/interface.h>

#include <link.h>

static const keel_embedded licence[] = {
#include "cli/licence.inc"
};

/* Keel's files for the linker, each after the option that takes it. */
static const struct {
    const char *option, *name;
} parts[] = {{"", "keel/libkeel-player.a"},
             {"", "libkeel.a"},
             {"", "libkeel-core.a"},
             {"-Wl,--version-script=", "keel/player.map"},
             {"@", "keel/player.flags"}};

static bool find_libraries(const keel_packing *job, keel_words *words) {
    const char *folder = keel_library_folder(job->arena);
    for (size_t i = 0; i < KEEL_COUNT(parts); i++) {
        const char *path = keel_arena_format(job->arena, "%s/%s", folder, parts[i].name);
        if (!keel_disk_resolve(job->arena, path))
            return KEEL_FAIL(
                job->diag, KEEL_IN_FILE(path),
                "--app needs this file of Keel's; move an installed Keel as a whole, or link to "
                "its `keel`");
        keel_words_add(job->arena, words,
                       keel_arena_format(job->arena, "%s%s", parts[i].option, path));
    }
    return true;
}

static bool has(const keel_text *file, size_t offset, size_t size) {
    return offset <= file->size && size <= file->size - offset;
}

/* The libraries that an ELF program names, a line each. */
static void list_needed(const keel_text *file, keel_text *out) {
    const ElfW(Ehdr) *header = (const void *)file->bytes;
    if (!has(file, 0, sizeof *header) || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        !has(file, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr))))
        return;
    const ElfW(Shdr) *sections = (const void *)(file->bytes + header->e_shoff);
    for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_DYNAMIC || section->sh_link >= header->e_shnum ||
            !has(file, section->sh_offset, section->sh_size))
            continue;
        const ElfW(Dyn) *entries = (const void *)(file->bytes + section->sh_offset);
        for (size_t i = 0; i < section->sh_size / sizeof *entries; i++) {
            size_t name = sections[section->sh_link].sh_offset + entries[i].d_un.d_val;
            if (entries[i].d_tag == DT_NEEDED && has(file, name, 1))
                keel_text_format(out, "    %s\n", file->bytes + name);
        }
    }
}

static bool write_note(const keel_packing *job, const char *program, const char *path) {
    uv_utsname_t system = {0};
    uv_os_uname(&system);
    keel_text file = {0}, note = {0};
    keel_text_format(
        &note,
        "%s\n\nRun ./" KEEL_SHIPPED_PROGRAM " to play, and keep " KEEL_SHIPPED_PACK " beside it.\n"
        "Folders and zips in a folder " KEEL_SHIPPED_MODS "/ beside it are laid over the game.\n\n"
        "It needs %s on %s, a driver for OpenGL 3.3, and these system libraries:\n\n",
        job->project->settings->name, system.sysname, system.machine);
    int failure = keel_disk_read(program, &file);
    list_needed(&file, &note);
    keel_text_add(&note, "\n`ldd ./" KEEL_SHIPPED_PROGRAM "` shows which of them are missing.\n");
    keel_text_format(&note, "\nThe program holds Keel, under these terms:\n\n%s", licence->text);
    keel_text_format(&note, "\nThe program holds a font, under these terms:\n\n%s",
                     keel_default_font_licence());
    if (!failure) failure = keel_disk_write(path, note.bytes);
    keel_text_free(&file);
    keel_text_free(&note);
    return !failure || KEEL_FAIL(job->diag, KEEL_IN_FILE(KEEL_SHIPPED_NOTE), "cannot write it: %s",
                                 uv_strerror(failure));
}

bool keel_pack_write_program(const keel_packing *job, const char *folder) {
    keel_progress_say(job->progress, "Linking the program");
    const char *program = keel_arena_format(job->arena, "%s/" KEEL_SHIPPED_PROGRAM, folder);
    keel_words libraries = {0};
    return find_libraries(job, &libraries) &&
           keel_module_link(job->project->vfs, program, libraries, job->diag) &&
           write_note(job, program, keel_arena_format(job->arena, "%s/" KEEL_SHIPPED_NOTE, folder));
}
