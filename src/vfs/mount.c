/* The list of mounts, and the factories that add to it. */
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/resources_cfg.h"

/* A file that names mounts may name itself. */
enum { DEEPEST_NESTING = 4 };

enum { MOST_HELD_MIB = 512 };

void keel_vfs_unmount_to(keel_vfs *vfs, size_t count) {
    while (vfs->mounts.count > count) keel_release(vfs->mounts.items[--vfs->mounts.count]);
}

static void free_factories(keel_vfs *vfs) {
    while (vfs->factories.count) free((void *)vfs->factories.items[--vfs->factories.count].type);
    KEEL_ARRAY_FREE(vfs->factories);
}

static void finish(void *object) {
    keel_vfs *vfs = object;
    keel_vfs_unmount_to(vfs, 0);
    KEEL_ARRAY_FREE(vfs->mounts);
    free_factories(vfs);
}

bool keel_vfs_add(keel_vfs *vfs, keel_archive *archive) {
    if (!KEEL_GIVEN(KEEL_STDERR, archive, "archive")) return false;
    KEEL_PUSH(vfs->mounts, keel_retain(archive));
    return true;
}

static keel_archive_factory *find_factory(const keel_vfs *vfs, const char *type) {
    for (size_t i = 0; i < vfs->factories.count; i++)
        if (keel_same_folded(vfs->factories.items[i].type, type)) return &vfs->factories.items[i];
    return NULL;
}

bool keel_vfs_add_factory(keel_vfs *vfs, const keel_archive_factory *factory) {
    if (!KEEL_GIVEN(KEEL_STDERR, factory && factory->type && factory->mount, "`type` or `mount`"))
        return false;
    keel_archive_factory *own = find_factory(vfs, factory->type);
    if (!own) {
        KEEL_PUSH(vfs->factories, (keel_archive_factory){.type = keel_copy_text(factory->type)});
        own = &KEEL_LAST(vfs->factories);
    }
    own->mount = factory->mount;
    own->user = factory->user;
    return true;
}

static bool can_hold(const keel_mounting *mounting, uint64_t size) {
    const keel_vfs *vfs = mounting->vfs;
    for (size_t i = 0; i < vfs->mounts.count; i++) size += vfs->mounts.items[i]->held;
    return size <= (uint64_t)MOST_HELD_MIB << 20 ||
           KEEL_FAIL(mounting->diag, mounting->where,
                     "cannot mount \"%s\": the limit is %d MiB for all the zips that are mounted "
                     "from a zip; unpack the outer one",
                     mounting->path, MOST_HELD_MIB);
}

static bool mount_zip(const keel_mounting *mounting) {
    bool is_on_disk = mounting->vfs->mounts.items[0]->system_folder;
    uint64_t held = is_on_disk ? 0 : keel_stream_size(mounting->file);
    if (held && !can_hold(mounting, held)) return false;
    keel_archive *zip =
        keel_zip_archive_create(mounting->file, mounting->path, mounting->where, mounting->diag);
    if (!zip) return false;
    zip->held = held;
    zip->zip_path = keel_copy_text(mounting->path);
    KEEL_PUSH(mounting->vfs->mounts, zip);
    return true;
}

void keel_vfs_set_factories(keel_vfs *vfs, const keel_archive_factory *factories, size_t count) {
    free_factories(vfs);
    keel_vfs_add_factory(vfs, &(keel_archive_factory){.type = "zip", .mount = mount_zip});
    keel_vfs_add_factory(vfs,
                         &(keel_archive_factory){.type = "cfg", .mount = keel_mount_resources_cfg});
    for (size_t i = 0; i < count; i++) keel_vfs_add_factory(vfs, &factories[i]);
}

keel_vfs *keel_vfs_create(keel_archive *root) {
    if (!KEEL_GIVEN(KEEL_STDERR, root, "archive")) return NULL;
    keel_vfs *vfs = keel_counted_create(sizeof *vfs, finish);
    keel_vfs_add(vfs, root);
    keel_vfs_set_factories(vfs, NULL, 0);
    return vfs;
}

static const char *why_not_mountable(keel_entry entry) {
    if (entry.denied) return entry.denied;
    return entry.kind == KEEL_ENTRY_MISSING ? "there is no such folder or archive"
                                            : "it is not a folder or an archive";
}

keel_vfs *keel_vfs_open(const char *root, keel_diag *diag) {
    if (!KEEL_GIVEN(diag, root, "path")) return NULL;
    keel_archive *place = keel_folder_archive_create(*root ? root : "."), *archive = NULL;
    keel_entry entry = place->type->find(place, "");
    if (entry.kind == KEEL_ENTRY_FOLDER) {
        archive = keel_retain(place);
    } else if (entry.kind == KEEL_ENTRY_FILE) {
        keel_stream *file = keel_archive_stream(place, "", entry.size);
        archive = keel_zip_archive_create(file, root, KEEL_NOWHERE, diag);
        keel_release(file);
    } else {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "cannot open \"%s\": %s", root,
                    why_not_mountable(entry));
    }
    keel_vfs *vfs = archive ? keel_vfs_create(archive) : NULL;
    keel_release(archive);
    keel_release(place);
    return vfs;
}

static bool fail_for_type(const keel_mounting *job) {
    keel_text known = {0};
    for (size_t i = 0; i < job->vfs->factories.count; i++)
        keel_text_format(&known, "%s.%s", i ? ", " : "", job->vfs->factories.items[i].type);
    keel_report(job->diag, KEEL_ERROR, job->where,
                "cannot mount \"%s\": it is not a folder, and its type is none of %s", job->path,
                keel_text_get(&known));
    keel_text_free(&known);
    return false;
}

static bool mount_file(keel_mounting *job, const char *type, uint64_t size) {
    keel_vfs *vfs = job->vfs;
    const char *dot = strrchr(keel_file_path_name(job->path), '.');
    const keel_archive_factory *factory = find_factory(vfs, type ? type : dot ? dot + 1 : "");
    if (!factory) return fail_for_type(job);
    if (vfs->nesting == DEEPEST_NESTING)
        return KEEL_FAIL(job->diag, job->where,
                         "cannot mount \"%s\": mounts go more than %d deep; does it name itself?",
                         job->path, DEEPEST_NESTING);
    size_t count = vfs->mounts.count;
    job->file = keel_archive_stream(vfs->mounts.items[0], job->path, size);
    job->user = factory->user;
    vfs->nesting++;
    bool mounted = factory->mount(job);
    vfs->nesting--;
    keel_release(job->file);
    if (!mounted) keel_vfs_unmount_to(vfs, count);
    return mounted;
}

static void report_unmountable(const keel_mounting *job, keel_entry entry) {
    char *meant = entry.kind == KEEL_ENTRY_MISSING ? keel_vfs_guess(job->vfs, job->path) : NULL;
    if (meant && !keel_same(meant, job->path))
        keel_report(job->diag, KEEL_ERROR, job->where,
                    "cannot mount \"%s\": %s; did you mean \"%s\"?", job->path,
                    why_not_mountable(entry), meant);
    else
        keel_report(job->diag, KEEL_ERROR, job->where, "cannot mount \"%s\": %s", job->path,
                    why_not_mountable(entry));
    free(meant);
}

bool keel_vfs_mount_as(keel_vfs *vfs, const char *path, const char *type, keel_location where,
                       keel_diag *diag) {
    if (vfs->mounts.count > KEEL_MOST_MOUNTS)
        return KEEL_FAIL(diag, where, "there can be at most %d mounts", KEEL_MOST_MOUNTS);
    char *normal = keel_vfs_normalize(path, where, diag);
    if (!normal) return false;
    keel_mounting job = {.vfs = vfs, .path = normal, .where = where, .diag = diag};
    keel_archive *root = vfs->mounts.items[0];
    keel_entry entry = root->type->find(root, normal);
    bool mounted = entry.kind == KEEL_ENTRY_FOLDER;
    if (mounted)
        KEEL_PUSH(vfs->mounts, keel_archive_below(root, normal));
    else if (entry.kind == KEEL_ENTRY_FILE)
        mounted = mount_file(&job, type, entry.size);
    else
        report_unmountable(&job, entry);
    free(normal);
    return mounted;
}

bool keel_vfs_mount(keel_vfs *vfs, const char *path, keel_location where, keel_diag *diag) {
    return keel_vfs_mount_as(vfs, path, NULL, where, diag);
}
