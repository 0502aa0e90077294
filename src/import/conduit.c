#include "import/conduit.h"

#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"

#include <errno.h>
#include <sys/socket.h>

typedef struct parcel_header {
    uint32_t kind, size;
} parcel_header;

static void send_all(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return;
        if (count > 0) done += (size_t)count;
    }
}

static bool receive_all(const keel_conduit *end, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (end->may_wait && !end->may_wait(end->user)) return false;
        ssize_t count = recv(end->socket, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

void keel_conduit_send(const keel_conduit *end, keel_parcel_kind kind, const void *bytes,
                       size_t size) {
    send_all(end->socket, &(parcel_header){kind, (uint32_t)size}, sizeof(parcel_header));
    send_all(end->socket, bytes, size);
}

keel_bytes *keel_conduit_receive(const keel_conduit *end, keel_parcel_kind *kind) {
    parcel_header header;
    if (!receive_all(end, &header, sizeof header)) return NULL;
    *kind = (keel_parcel_kind)header.kind;
    keel_bytes *bytes = keel_bytes_create(header.size);
    if (receive_all(end, (void *)bytes->data, header.size)) return bytes;
    keel_release(bytes);
    return NULL;
}

static keel_bytes *ask(const keel_archive *archive, keel_parcel_kind question, const char *path,
                       bool *refused) {
    keel_conduit_send(archive->state, question, path, strlen(path));
    keel_parcel_kind kind = KEEL_PARCEL_REFUSAL;
    keel_bytes *answer = keel_conduit_receive(archive->state, &kind);
    *refused = !answer || kind == KEEL_PARCEL_REFUSAL;
    return answer ? answer : keel_bytes_create(0);
}

/* The answer is an entry, and then the text of any denial, which is kept until the child ends. */
static keel_entry find(const keel_archive *archive, const char *path) {
    bool refused = false;
    keel_entry entry = {0};
    keel_bytes *answer = ask(archive, KEEL_PARCEL_FIND, path, &refused);
    if (!refused) memcpy(&entry, answer->data, sizeof entry);
    if (entry.denied) entry.denied = keel_copy_text((const char *)answer->data + sizeof entry);
    keel_release(answer);
    return entry;
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    bool refused = false;
    keel_bytes *answer = ask(archive, KEEL_PARCEL_READ, path, &refused);
    *size = KEEL_MIN(*size, answer->size);
    memcpy(data, answer->data, *size);
    if (refused) snprintf(reason->text, sizeof reason->text, "%s", (const char *)answer->data);
    keel_release(answer);
    return refused ? reason->text : NULL;
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    bool refused = false;
    keel_bytes *answer = ask(archive, KEEL_PARCEL_LIST, folder, &refused);
    const char *names = answer->data;
    for (size_t at = 0; at < answer->size; at += strlen(names + at) + 1) visit(user, names + at);
    keel_release(answer);
}

keel_archive *keel_conduit_files(const keel_conduit *end) {
    static const keel_archive_type type = {.find = find, .read = read_file, .list = list};
    return keel_archive_create(&type, (void *)end);
}

static size_t answer_read(const keel_conduit *end, const keel_vfs *vfs, const char *path) {
    const keel_archive *holder = NULL;
    keel_entry entry = keel_vfs_find(vfs, path, &holder);
    bool is_there = entry.kind == KEEL_ENTRY_FILE && entry.size <= KEEL_MAX_FILE_SIZE;
    size_t size = is_there ? (size_t)entry.size : 0;
    void *data = keel_alloc(size + 1, 1);
    keel_reason reason;
    const char *failure =
        is_there ? holder->type->read(holder, path, data, &size, &reason) : "it has changed";
    if (failure)
        keel_conduit_send(end, KEEL_PARCEL_REFUSAL, failure, strlen(failure));
    else
        keel_conduit_send(end, KEEL_PARCEL_ANSWER, data, size);
    free(data);
    return size;
}

static void add_name(void *names, const char *name) {
    keel_text_add_bytes(names, name, strlen(name) + 1);
}

static void answer_list(const keel_conduit *end, const keel_vfs *vfs, const char *folder) {
    keel_text names = {0};
    for (size_t i = 0; i < vfs->mounts.count; i++)
        vfs->mounts.items[i]->type->list(vfs->mounts.items[i], folder, add_name, &names);
    keel_conduit_send(end, KEEL_PARCEL_ANSWER, names.bytes, names.size);
    keel_text_free(&names);
}

static void answer_find(const keel_conduit *end, const keel_vfs *vfs, const char *path) {
    keel_entry entry = keel_vfs_find(vfs, path, NULL);
    keel_text answer = {0};
    keel_text_add_bytes(&answer, &entry, sizeof entry);
    if (entry.denied) keel_text_add(&answer, entry.denied);
    keel_conduit_send(end, KEEL_PARCEL_ANSWER, answer.bytes, answer.size);
    keel_text_free(&answer);
}

size_t keel_conduit_answer(const keel_conduit *end, const keel_vfs *vfs, keel_parcel_kind question,
                           const char *path) {
    if (question == KEEL_PARCEL_READ) return answer_read(end, vfs, path);
    (question == KEEL_PARCEL_LIST ? answer_list : answer_find)(end, vfs, path);
    return 0;
}
