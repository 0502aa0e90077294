/* For ELF. A port to another system replaces this file. */
#include "base/code_image.h"

#include "base/text.h"

#include <link.h>
#include <sys/auxv.h>

typedef struct {
    keel_code_image *image;
    uintptr_t address;
} search;

static int match(struct dl_phdr_info *info, size_t size, void *user) {
    (void)size;
    const search *wanted = user;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uintptr_t first = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD || wanted->address - first >= segment->p_memsz) continue;
        keel_code_image *image = wanted->image;
        image->base = info->dlpi_addr;
        image->first = first;
        image->end = first + segment->p_memsz;
        /* This link leads to the running program even if a build has replaced its file. */
        image->path =
            keel_arena_text(&image->arena, *info->dlpi_name ? info->dlpi_name : "/proc/self/exe");
        return 1;
    }
    return 0;
}

bool keel_code_image_locate(keel_code_image *image, uintptr_t address) {
    return dl_iterate_phdr(match, &(search){image, address}) != 0;
}

bool keel_code_image_locate_program(keel_code_image *image) {
    return keel_code_image_locate(image, getauxval(AT_ENTRY));
}

typedef struct {
    FILE *stream;
    size_t size;
    keel_arena *arena;
} elf_file;

/* The bytes and a NUL, or NULL if the file does not have them. */
static void *read_part(const elf_file *file, size_t offset, size_t size) {
    if (offset > file->size || size > file->size - offset) return NULL;
    void *bytes = keel_arena_alloc(file->arena, size + 1, 1);
    bool read =
        !fseek(file->stream, (long)offset, SEEK_SET) && fread(bytes, 1, size, file->stream) == size;
    return read ? bytes : NULL;
}

/* Link-time optimisation renames static functions; other suffixes mark copies and fragments. */
static const char *source_name(keel_arena *arena, const char *name) {
    const char *dot = strchr(name, '.');
    if (!dot) return name;
    bool renamed = keel_starts_with(dot, ".lto_priv.") || keel_starts_with(dot, ".llvm.");
    if (!renamed || strchr(strchr(dot + 1, '.') + 1, '.')) return NULL;
    return keel_arena_copy(arena, name, (size_t)(dot - name));
}

/* A file's symbols are in no order, so its mark may come after its functions. */
static void end_file(keel_code_image *image, size_t first, bool marked) {
    for (size_t i = first; marked && i < image->functions.count; i++)
        image->functions.items[i].marked = *image->functions.items[i].file != 0;
}

static void read_symbols(keel_code_image *image, const elf_file *file, const ElfW(Shdr) * table,
                         const ElfW(Shdr) * strings) {
    const ElfW(Sym) *symbols = read_part(file, table->sh_offset, table->sh_size);
    const char *names = read_part(file, strings->sh_offset, strings->sh_size), *source = "";
    size_t first = 0;
    bool marked = false;
    for (size_t i = 0; symbols && names && i < table->sh_size / sizeof *symbols; i++) {
        const ElfW(Sym) *symbol = &symbols[i];
        if (symbol->st_name >= strings->sh_size) continue;
        const char *name = names + symbol->st_name, *slash = strrchr(name, '/');
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FILE) {
            end_file(image, first, marked);
            source = slash ? slash + 1 : name;
            first = image->functions.count;
            marked = false;
        }
        marked |= keel_same(name, "keel_engine_mark");
        if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || symbol->st_shndx == SHN_UNDEF) continue;
        name = source_name(&image->arena, name);
        bool is_static = ELF64_ST_BIND(symbol->st_info) == STB_LOCAL &&
                         ELF64_ST_VISIBILITY(symbol->st_other) == STV_DEFAULT;
        if (name) {
            KEEL_PUSH(image->functions, (keel_image_function){image->base + symbol->st_value, name,
                                                              .file = is_static ? source : ""});
        }
    }
    end_file(image, first, marked);
}

static void read_sections(keel_code_image *image, const elf_file *file) {
    const ElfW(Ehdr) *header = read_part(file, 0, sizeof *header);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) return;
    const ElfW(Shdr) *sections =
        read_part(file, header->e_shoff, header->e_shnum * sizeof *sections);
    const ElfW(Shdr) *table = NULL;
    for (size_t i = 0; sections && i < header->e_shnum; i++) {
        if (sections[i].sh_type == SHT_SYMTAB || (sections[i].sh_type == SHT_DYNSYM && !table))
            table = &sections[i];
    }
    if (!table || table->sh_link >= header->e_shnum) return;
    image->stripped = table->sh_type != SHT_SYMTAB;
    read_symbols(image, file, table, &sections[table->sh_link]);
}

void keel_code_image_read(keel_code_image *image) {
    image->stripped = true;
    FILE *stream = image->path ? fopen(image->path, "rbe") : NULL;
    if (!stream) return;
    long size = fseek(stream, 0, SEEK_END) ? 0 : ftell(stream);
    if (size > 0) read_sections(image, &(elf_file){stream, (size_t)size, &image->arena});
    fclose(stream);
}

void keel_code_image_free(keel_code_image *image) {
    KEEL_ARRAY_FREE(image->functions);
    keel_arena_free(&image->arena);
}
