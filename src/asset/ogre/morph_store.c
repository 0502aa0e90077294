/* Storing poses and morph keys as morph targets, and vertex animations as their weights. */
#include "asset/ogre/mesh.h"
#include "base/accents.h"
#include "base/map.h"

#include <math.h>

/* A block's morph targets are dense, so a small file could otherwise ask for a huge model. */
enum { MAX_COST = 512 << 20 };

/* Roughly the bytes that storing the part's morphs writes, and the items that it reads. */
static double cost_of(const keel_ogre_mesh *mesh, const keel_ogre_morphed *part) {
    const keel_ogre_morphing *of = &part->geometry->morphing;
    double shapes = (double)of->shapes.count, tracks = (double)of->tracks.count,
           keys = (double)of->keys.count, shares = (double)of->shares.count;
    double cost = shapes * ((double)part->vertex_count * sizeof(keel_block_delta) + keys * 4) +
                  tracks * sizeof(keel_block_track) + shares;
    for (size_t i = 0; i < of->shapes.count; i++)
        cost += (double)of->shapes.items[i].count + (double)strlen(of->shapes.items[i].name);
    for (size_t i = 0; i < of->tracks.count; i++) {
        const char *base = mesh->clips.items[of->tracks.items[i].clip].base;
        if (base) cost += tracks * (double)(strlen(base) + 1) + keys + shares;
    }
    return cost;
}

static keel_vec3 vector_less(keel_ogre_reader *reader, const uint8_t *at, keel_vec3 less) {
    keel_vec3 read = {keel_ogre_float_at(reader, at) - less.x,
                      keel_ogre_float_at(reader, at + 4) - less.y,
                      keel_ogre_float_at(reader, at + 8) - less.z};
    if (!isfinite(read.x + read.y + read.z)) keel_ogre_fail(reader, at, "a number is not finite");
    return read;
}

static keel_span store_deltas(keel_ogre_reader *reader, const keel_ogre_shape *shape,
                              const keel_ogre_morphed *part, keel_builder *builder) {
    keel_block_delta *deltas = keel_alloc(part->vertex_count, sizeof *deltas);
    for (uint32_t i = 0; i < shape->count; i++) {
        const uint8_t *at = shape->data + i * shape->stride;
        uint32_t source = shape->is_pose ? (uint32_t)keel_ogre_bits(reader, at, 4) : i;
        if (source >= part->geometry->count) {
            keel_ogre_fail(reader, at, "a pose moves vertex %u, and there are %u", source,
                           part->geometry->count);
            break;
        }
        if (part->slots && !part->slots[source]) continue;
        uint32_t slot = part->slots ? part->slots[source] - 1 : source;
        const keel_vertex *rest = &part->vertices[slot];
        if (shape->is_pose) at += sizeof source;
        deltas[slot].position =
            vector_less(reader, at, shape->is_pose ? (keel_vec3){0} : rest->position);
        /* Even a pose gives whole normals. */
        if (shape->has_normals)
            deltas[slot].normal = vector_less(reader, at + sizeof(keel_vec3), rest->normal);
    }
    keel_span stored = keel_builder_store(builder, deltas, part->vertex_count, sizeof *deltas);
    free(deltas);
    return stored;
}

static void add_key(const keel_ogre_morphing *of, const keel_ogre_morph_key *key, float times,
                    float *weights) {
    for (size_t i = 0; i < key->share_count; i++) {
        keel_ogre_share share = of->shares.items[key->first_share + i];
        weights[share.shape] += times * share.weight;
    }
}

/* Takes the weights that the clip's base has at its base time from `weights`. */
static void subtract_base(const keel_ogre_mesh *mesh, const keel_ogre_morphing *of,
                          const keel_ogre_morph_clip *clip, float *weights) {
    for (size_t i = 0; clip->base && i < of->tracks.count; i++) {
        const keel_ogre_morph_track *track = &of->tracks.items[i];
        if (!keel_same(mesh->clips.items[track->clip].name, clip->base)) continue;
        const keel_ogre_morph_key *a = of->keys.items + track->first_key,
                                  *last = a + track->key_count - 1;
        while (a < last && a[1].time <= clip->base_time) a++;
        bool between = a < last && a->time < clip->base_time;
        float share = between ? (clip->base_time - a->time) / (a[1].time - a->time) : 0;
        add_key(of, a, share - 1, weights);
        if (between) add_key(of, a + 1, -share, weights);
        return;
    }
}

static void store_track(keel_ogre_mesh *mesh, const keel_ogre_morphing *of,
                        const keel_ogre_morph_track *track, uint32_t node, keel_builder *builder) {
    keel_ogre_morph_clip *clip = &mesh->clips.items[track->clip];
    size_t width = of->shapes.count, count = track->key_count;
    float *times = keel_alloc(count + (count + 1) * width, sizeof *times);
    float *origin = times + count, *weights = origin + width;
    subtract_base(mesh, of, clip, origin);
    for (size_t i = 0; i < width; i++) /* OGRE gives morph keys no base. */
        if (!of->shapes.items[i].is_pose) origin[i] = 0;
    for (size_t i = 0; i < count; i++) {
        const keel_ogre_morph_key *key = &of->keys.items[track->first_key + i];
        times[i] = key->time;
        memcpy(weights + i * width, origin, width * sizeof *origin);
        add_key(of, key, 1, weights + i * width);
    }
    keel_block_track stored = {.node = node};
    stored.weight_times = keel_builder_store(builder, times, count, sizeof *times);
    stored.weights = keel_builder_store(builder, weights, count * width, sizeof *weights);
    KEEL_PUSH(clip->stored, stored);
    free(times);
}

uint32_t keel_ogre_store_morphs(keel_ogre_mesh *mesh, const keel_ogre_morphed *part,
                                keel_builder *builder, keel_span *morphs) {
    const keel_ogre_morphing *of = &part->geometry->morphing;
    if (of->shapes.count == 0 || mesh->lacks_morphs) return 0;
    mesh->morph_cost += cost_of(mesh, part);
    mesh->lacks_morphs = mesh->morph_cost > MAX_COST;
    if (mesh->lacks_morphs) return 0;

    keel_block_morph *targets = keel_alloc(of->shapes.count, sizeof *targets);
    for (size_t i = 0; i < of->shapes.count; i++) {
        targets[i].name = keel_builder_text(builder, of->shapes.items[i].name);
        targets[i].deltas = store_deltas(&mesh->reader, &of->shapes.items[i], part, builder);
    }
    *morphs = keel_builder_store(builder, targets, of->shapes.count, sizeof *targets);
    free(targets);

    uint32_t node = (uint32_t)builder->nodes.count;
    KEEL_PUSH(builder->nodes,
              (keel_block_node){keel_builder_text(builder, ""), 0, KEEL_IDENTITY_AFFINE});
    for (size_t i = 0; i < of->tracks.count; i++)
        store_track(mesh, of, &of->tracks.items[i], node, builder);
    return node;
}

static const void *stored_at(const keel_builder *builder, keel_span span) {
    return builder->data.items + (span.offset - sizeof(keel_block));
}

void keel_ogre_store_morph_clips(keel_ogre_mesh *mesh, keel_builder *builder) {
    if (builder->too_large) return;
    keel_map skeletal = {0};
    KEEL_RESERVE(builder->clips, builder->clips.count + mesh->clips.count);
    for (size_t i = 0; i < builder->clips.count; i++) {
        keel_block_clip *clip = &builder->clips.items[i];
        keel_map_put_text(&skeletal, stored_at(builder, clip->name))->value = clip;
    }
    for (size_t i = 0; i < mesh->clips.count; i++) {
        keel_ogre_morph_clip *from = &mesh->clips.items[i];
        char *composed = keel_compose(from->name);
        keel_map_entry *twin = keel_map_put_text(&skeletal, composed ? composed : from->name);
        free(composed);
        keel_block_clip *clip = twin->value;
        twin->value = NULL;
        if (!clip) {
            clip = &builder->clips.items[builder->clips.count++];
            *clip = (keel_block_clip){.name = keel_builder_text(builder, from->name)};
        }
        for (uint32_t t = 0; t < clip->tracks.count; t++)
            KEEL_PUSH(from->stored,
                      ((const keel_block_track *)stored_at(builder, clip->tracks))[t]);
        clip->length = fmaxf(clip->length, from->length);
        clip->tracks = keel_builder_store(builder, from->stored.items, from->stored.count,
                                          sizeof *from->stored.items);
    }
    keel_map_free(&skeletal);
}
