/* Checking a model block. Each step returns what is wrong, or NULL. */
#include "asset/block.h"

#include <math.h>
#include <string.h>

static const char outside[] = "some of its data lies outside it";

/* Records may share an array. Without a limit on that, a small file could take hours to check and
 * more memory to pose than there is. */
enum { MOST_USES_OF_A_BYTE = 16, SPARE_BYTES = 64 << 20 };

typedef struct checking {
    const keel_block *block;
    int64_t allowance; /* How many more bytes its spans may cover. */
} checking;

static bool fits(checking *check, keel_span span, size_t item_size) {
    uint64_t size = (uint64_t)span.count * item_size;
    if (span.offset % KEEL_BLOCK_ALIGNMENT != 0 || span.offset + size > check->block->size)
        return false;
    check->allowance -= (int64_t)size;
    return check->allowance >= 0;
}

static bool text_fits(const keel_block *block, keel_span span) {
    const char *start = (const char *)block;
    return (uint64_t)span.offset + span.count < block->size &&
           start[(size_t)span.offset + span.count] == '\0';
}

/* The two scans that touch every byte of a large model go four words at a time. */
typedef uint32_t four_words __attribute__((vector_size(16)));
typedef int32_t four_flags __attribute__((vector_size(16)));

/* Whether each word, less the bits outside `mask`, is below `limit`. */
static inline bool all_below(const void *words, size_t size, uint32_t mask, uint32_t limit) {
    const char *at = words, *end = at + size;
    four_flags over = {0};
    for (four_words some[2]; (size_t)(end - at) >= sizeof some; at += sizeof some) {
        if (end - at > KEEL_SCAN_AHEAD) __builtin_prefetch(at + KEEL_SCAN_AHEAD);
        memcpy(&some[0], at, sizeof *some);
        memcpy(&some[1], at + sizeof *some, sizeof *some);
        over |= ((some[0] & mask) >= limit) | ((some[1] & mask) >= limit);
    }
    for (uint32_t word; at < end; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        if ((word & mask) >= limit) return false;
    }
    return !(over[0] | over[1] | over[2] | over[3]);
}

bool keel_all_finite(const void *floats, size_t size) {
    enum { EXPONENT_BITS = 0x7F800000 };
    return all_below(floats, size, EXPONENT_BITS, EXPONENT_BITS);
}

static const char *check_node(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_node *node =
        (const keel_block_node *)keel_block_at(block, block->nodes) + index;
    if (!text_fits(block, node->name)) return outside;
    if (node->parent != KEEL_BLOCK_NONE && node->parent >= index)
        return "a node comes before its parent";
    if (!keel_all_finite(&node->local, sizeof node->local))
        return "a node's transform is not finite";
    return NULL;
}

static const char *check_skin(checking *check, const keel_block_mesh *mesh) {
    const keel_block *block = check->block;
    if (!fits(check, mesh->joints, sizeof(keel_block_joint)) ||
        !fits(check, mesh->influences, sizeof(keel_block_influence)))
        return outside;
    if (mesh->influences.count != (mesh->joints.count ? mesh->vertices.count : 0))
        return "a skin does not cover its mesh";

    const keel_block_joint *joints = keel_block_at(block, mesh->joints);
    for (uint32_t i = 0; i < mesh->joints.count; i++) {
        if (joints[i].node >= block->nodes.count) return "a joint's node is missing";
        if (!keel_all_finite(&joints[i].inverse_bind, sizeof(keel_affine)))
            return "a joint's bind pose is not finite";
    }
    const keel_block_influence *influences = keel_block_at(block, mesh->influences);
    for (uint32_t i = 0; i < mesh->influences.count; i++)
        for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) {
            if (influences[i].joints[k] >= mesh->joints.count) return "a vertex's joint is missing";
            if (!isfinite(influences[i].weights[k])) return "a skin weight is not finite";
        }
    return NULL;
}

/* An array that is empty, or has an item made of floats for each vertex. */
static const char *check_attribute(checking *check, const keel_block_mesh *mesh, keel_span span,
                                   size_t item_size) {
    if (!fits(check, span, item_size)) return outside;
    if (span.count != 0 && span.count != mesh->vertices.count)
        return "a mesh has an attribute for only some vertices";
    if (!keel_all_finite(keel_block_at(check->block, span), span.count * item_size))
        return "a vertex is not finite";
    return NULL;
}

static const char *check_morphs(checking *check, const keel_block_mesh *mesh) {
    if (!fits(check, mesh->morphs, sizeof(keel_block_morph))) return outside;
    const keel_block_morph *morphs = keel_block_at(check->block, mesh->morphs);
    const char *fault = NULL;
    for (uint32_t i = 0; i < mesh->morphs.count && !fault; i++) {
        if (!text_fits(check->block, morphs[i].name)) return outside;
        if (!isfinite(morphs[i].weight)) return "a morph target's weight is not finite";
        if (morphs[i].deltas.count == 0) return "a morph target is empty";
        fault = check_attribute(check, mesh, morphs[i].deltas, sizeof(keel_block_delta));
    }
    return fault;
}

static const char *check_mesh(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_mesh *mesh =
        (const keel_block_mesh *)keel_block_at(block, block->meshes) + index;
    if (!fits(check, mesh->vertices, sizeof(keel_vertex)) || !fits(check, mesh->colors, 4) ||
        !fits(check, mesh->indices, sizeof(uint32_t)))
        return outside;
    if (mesh->colors.count != 0 && mesh->colors.count != mesh->vertices.count)
        return "a mesh has colours for only some vertices";
    if (mesh->indices.count == 0 || mesh->indices.count % 3 != 0)
        return "a mesh is not made of triangles";
    if (!keel_all_finite(keel_block_at(block, mesh->vertices),
                         mesh->vertices.count * sizeof(keel_vertex)))
        return "a vertex is not finite";
    if (!all_below(keel_block_at(block, mesh->indices), mesh->indices.count * sizeof(uint32_t),
                   UINT32_MAX, mesh->vertices.count))
        return "a triangle's vertex is missing";
    const char *fault = check_attribute(check, mesh, mesh->second_uvs, sizeof(keel_vec2));
    if (!fault) fault = check_attribute(check, mesh, mesh->tangents, sizeof(keel_vec4));
    if (!fault) fault = check_morphs(check, mesh);
    return fault ? fault : check_skin(check, mesh);
}

static const char *check_part(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_part *part =
        (const keel_block_part *)keel_block_at(block, block->parts) + index;
    bool complete = part->node < block->nodes.count && part->mesh < block->meshes.count &&
                    part->material < block->materials.count;
    return complete ? NULL : "a part's node, mesh or material is missing";
}

static const char *check_image(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_image *images = keel_block_at(block, block->images);
    bool inside = text_fits(block, images[index].name) && fits(check, images[index].encoded, 1);
    return inside ? NULL : outside;
}

static const char *check_sampler(const keel_block *block, const keel_block_sampler *map) {
    if (map->image != KEEL_BLOCK_NONE && map->image >= block->images.count)
        return "a material's image is missing";
    if (map->filter > KEEL_FILTER_NEAREST || map->wrap_u > KEEL_WRAP_MIRROR ||
        map->wrap_v > KEEL_WRAP_MIRROR || map->uv_set > 1)
        return "a texture has an unknown mode";
    if (!keel_all_finite(&map->transform, sizeof map->transform))
        return "a texture's transform is not finite";
    return NULL;
}

static const char *check_material(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_material *materials = keel_block_at(block, block->materials);
    const keel_block_material *material = &materials[index];
    if (!text_fits(block, material->name)) return outside;
    if (material->shading > KEEL_SHADING_UNLIT || material->alpha > KEEL_ALPHA_BLEND)
        return "a material has an unknown mode";
    const float values[] = {material->alpha_cutoff,       material->roughness,
                            material->metallic,           material->normal_scale,
                            material->occlusion_strength, material->emissive_strength};
    if (!keel_all_finite(values, sizeof values) ||
        !keel_all_finite(&material->color, sizeof(keel_color)) ||
        !keel_all_finite(&material->emissive, sizeof(keel_color)))
        return "a material's value is not finite";
    const keel_block_sampler *maps[] = KEEL_BLOCK_MAPS(material);
    const char *fault = NULL;
    for (int i = 0; i < KEEL_MAPS_PER_MATERIAL && !fault; i++)
        fault = check_sampler(block, maps[i]);
    return fault;
}

/* `width` is how many floats an item has. */
static const char *check_key_floats(checking *check, keel_span span, size_t width) {
    if (!fits(check, span, width * sizeof(float))) return outside;
    if (!keel_all_finite(keel_block_at(check->block, span), span.count * width * sizeof(float)))
        return "an animation key is not finite";
    return NULL;
}

/* Each key starts with its time. */
static const char *check_keys(checking *check, keel_span span, size_t width) {
    const char *fault = check_key_floats(check, span, width);
    if (fault) return fault;
    const float *times = keel_block_at(check->block, span);
    for (size_t i = 1; i < span.count; i++)
        if (times[i * width] < times[(i - 1) * width])
            return "an animation's keys are out of order";
    return NULL;
}

/* `values` is how many floats the values of all the channel's keys come to. */
static const char *check_curve(checking *check, keel_block_curve curve, uint64_t values) {
    if (curve.interpolation > KEEL_INTERPOLATION_CHORD)
        return "an animation has an unknown interpolation";
    if (curve.slopes.count != (curve.interpolation == KEEL_INTERPOLATION_CUBIC ? 2 * values : 0))
        return "an animation's slopes do not match its keys";
    return check_key_floats(check, curve.slopes, 1);
}

static const char *check_channel(checking *check, keel_span keys, keel_block_curve curve) {
    const char *fault = check_keys(check, keys, sizeof(keel_block_key) / sizeof(float));
    return fault ? fault : check_curve(check, curve, (uint64_t)keys.count * 4);
}

static const char *check_track(checking *check, const keel_block_track *track) {
    if (track->node >= check->block->nodes.count) return "an animation's node is missing";
    uint32_t times = track->weight_times.count, weights = track->weights.count;
    if (times ? weights == 0 || weights % times != 0 : weights != 0)
        return "an animation's weights do not match its times";
    const char *fault = check_channel(check, track->positions, track->position_curve);
    if (!fault) fault = check_channel(check, track->rotations, track->rotation_curve);
    if (!fault) fault = check_channel(check, track->scales, track->scale_curve);
    if (!fault) fault = check_keys(check, track->weight_times, 1);
    if (!fault) fault = check_key_floats(check, track->weights, 1);
    return fault ? fault : check_curve(check, track->weight_curve, weights);
}

static const char *check_clip(checking *check, uint32_t index) {
    const keel_block *block = check->block;
    const keel_block_clip *clip =
        (const keel_block_clip *)keel_block_at(block, block->clips) + index;
    if (!text_fits(block, clip->name) || !fits(check, clip->tracks, sizeof(keel_block_track)))
        return outside;
    if (!isfinite(clip->length) || clip->length < 0) return "an animation has no valid length";

    const keel_block_track *tracks = keel_block_at(block, clip->tracks);
    const char *fault = NULL;
    for (uint32_t i = 0; i < clip->tracks.count && !fault; i++)
        fault = check_track(check, &tracks[i]);
    return fault;
}

keel_block_fault keel_block_find_fault(const keel_bytes *bytes) {
    const keel_block *block = bytes->data;
    if (bytes->size < sizeof *block ||
        memcmp(block->magic, KEEL_BLOCK_MAGIC, sizeof block->magic) != 0)
        return (keel_block_fault){"it is not a model block", 0};
    if (block->version != KEEL_BLOCK_VERSION)
        return (keel_block_fault){"it is from another version of Keel",
                                  offsetof(keel_block, version)};
    if (block->size != bytes->size)
        return (keel_block_fault){"its size is not the one it states", offsetof(keel_block, size)};

    const struct {
        keel_span span;
        size_t item_size;
        const char *(*check)(checking *check, uint32_t index);
    } tables[] = {
        {block->nodes, sizeof(keel_block_node), check_node},
        {block->meshes, sizeof(keel_block_mesh), check_mesh},
        {block->parts, sizeof(keel_block_part), check_part},
        {block->images, sizeof(keel_block_image), check_image},
        {block->materials, sizeof(keel_block_material), check_material},
        {block->clips, sizeof(keel_block_clip), check_clip},
    };
    checking check = {block, (int64_t)block->size * MOST_USES_OF_A_BYTE + SPARE_BYTES};
    for (size_t t = 0; t < sizeof tables / sizeof *tables; t++) {
        if (!fits(&check, tables[t].span, tables[t].item_size))
            return (keel_block_fault){outside, offsetof(keel_block, nodes) + t * sizeof(keel_span)};
        for (uint32_t i = 0; i < tables[t].span.count; i++) {
            const char *fault = tables[t].check(&check, i);
            if (check.allowance < 0) fault = "it uses the same data too many times";
            if (fault)
                return (keel_block_fault){fault, tables[t].span.offset + i * tables[t].item_size};
        }
    }
    return (keel_block_fault){0};
}
