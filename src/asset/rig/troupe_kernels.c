/* The arithmetic of curve.c and posing.c, in the same order, for eight poses at once. */
#include "asset/rig/troupe.h"

enum { LANES = KEEL_TROUPE_LANES };

typedef keel_vectors8 vectors;
typedef keel_matrices8 matrices;

typedef struct {
    keel_f32x8 x, y, z, w;
} quads;

KEEL_INLINE keel_f32x8 dot(quads a, quads b) {
    return (a.x * b.x + a.z * b.z) + (a.y * b.y + a.w * b.w);
}

KEEL_INLINE quads times(quads a, keel_f32x8 by) {
    return (quads){a.x * by, a.y * by, a.z * by, a.w * by};
}

KEEL_INLINE quads plus(quads a, quads b) {
    return (quads){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

KEEL_INLINE quads lerp(quads a, quads b, keel_f32x8 share) {
    return plus(a, times((quads){b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w}, share));
}

KEEL_INLINE keel_f32x8 with_sign_of(keel_f32x8 size, keel_f32x8 x) {
    return (keel_f32x8)((keel_i32x8)keel_abs8(size) | ((keel_i32x8)x & INT32_MIN));
}

KEEL_INLINE quads slerp(quads from, quads to, keel_f32x8 share) {
    keel_f32x8 cosine = dot(from, to), gap = keel_abs8(cosine) - 1, rest = 1 - share;
    keel_f32x8 from_term = rest, from_sum = rest, to_term = share, to_sum = share;
    keel_f32x8 left = -gap / 2;
    keel_i32x8 going = left > 1e-7F;
    for (int i = 1; keel_signs8(going); i++) {
        keel_f32x8 step = gap / (float)(i * (2 * i + 1));
        from_term *= (rest * rest - (float)(i * i)) * step;
        to_term *= (share * share - (float)(i * i)) * step;
        from_sum = keel_select8(going, from_sum + from_term, from_sum);
        to_sum = keel_select8(going, to_sum + to_term, to_sum);
        left *= -gap / 2;
        going &= left > 1e-7F;
    }
    return plus(times(from, from_sum), times(to, with_sign_of(to_sum, cosine)));
}

KEEL_INLINE quads cut_across(quads from, quads to, keel_f32x8 share) {
    quads chord = lerp(from, times(to, with_sign_of(keel_splat8(1), dot(from, to))), share);
    keel_f32x8 length = keel_sqrt8(keel_max8(dot(chord, chord), keel_splat8(FLT_MIN)));
    return (quads){chord.x / length, chord.y / length, chord.z / length, chord.w / length};
}

/* Where each lane is between two keys. */
typedef struct {
    size_t keys[LANES], nexts[LANES];
    keel_f32x8 shares;
} cursors;

KEEL_INLINE keel_f32x8 two_keys(const keel_curve *curve, const size_t *keys, int lane) {
    return keel_join8(keel_load4(curve->values + keys[lane] * curve->stride),
                      keel_load4(curve->values + keys[lane + 4] * curve->stride));
}

KEEL_INLINE quads gather(const keel_curve *curve, const size_t *keys) {
    keel_f32x8 out[4];
    keel_transpose8((keel_f32x8[]){two_keys(curve, keys, 0), two_keys(curve, keys, 1),
                                   two_keys(curve, keys, 2), two_keys(curve, keys, 3)},
                    out);
    return (quads){out[0], out[1], out[2], out[3]};
}

KEEL_INLINE quads sample_curve(const keel_curve *curve, const cursors *at) {
    quads from = gather(curve, at->keys), to = gather(curve, at->nexts);
    keel_f32x8 share = curve->steps ? keel_splat8(0) : at->shares;
    if (!curve->turns) return lerp(from, to, share);
    return curve->cuts_across ? cut_across(from, to, share) : slerp(from, to, share);
}

static void sample_clip(keel_troupe *troupe, const keel_rig_clip *clip, unsigned lanes) {
    keel_i32x8 mask = keel_lanes8(lanes);
    cursors at = {0};
    for (const keel_curve *curve = clip->curves; curve < clip->curves + clip->curve_count;
         curve++) {
        for (unsigned left = curve->same_times ? 0 : lanes; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            keel_cursor found = keel_curve_seek(curve, troupe->voices[lane].time);
            at.keys[lane] = found.key;
            at.nexts[lane] = found.next;
            at.shares[lane] = found.share;
        }
        quads value = sample_curve(curve, &at);
        keel_f32x8 *out = troupe->pose + curve->target;
        out[0] = keel_select8(mask, value.x, out[0]);
        out[1] = keel_select8(mask, value.y, out[1]);
        out[2] = keel_select8(mask, value.z, out[2]);
        out[3] = keel_select8(mask, value.w, out[3]);
    }
}

static void sample_soloists(keel_troupe *troupe) {
    while (troupe->soloists) {
        uint32_t clip = troupe->voices[__builtin_ctz(troupe->soloists)].clip;
        unsigned lanes = 0;
        for (unsigned i = 0; i < LANES; i++)
            lanes |= (unsigned)(troupe->voices[i].clip == clip) << i;
        sample_clip(troupe, &troupe->rig->clips[clip], lanes & troupe->soloists);
        troupe->soloists &= ~lanes;
    }
}

KEEL_INLINE vectors spread(const keel_f32x4 *v) {
    const float *at = (const float *)v;
    return (vectors){keel_splat8(at[0]), keel_splat8(at[1]), keel_splat8(at[2])};
}

KEEL_INLINE matrices spread_matrix(const keel_matrix *m) {
    return (matrices){spread(&m->x), spread(&m->y), spread(&m->z), spread(&m->origin)};
}

KEEL_INLINE vectors scaled(vectors v, keel_f32x8 by) {
    return (vectors){v.x * by, v.y * by, v.z * by};
}

KEEL_INLINE vectors sum(vectors a, vectors b) { return (vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }

KEEL_INLINE vectors turn(const matrices *m, vectors v) {
    return sum(sum(scaled(m->x, v.x), scaled(m->y, v.y)), scaled(m->z, v.z));
}

KEEL_INLINE matrices compose(const matrices *outer, matrices inner) {
    return (matrices){turn(outer, inner.x), turn(outer, inner.y), turn(outer, inner.z),
                      sum(turn(outer, inner.origin), outer->origin)};
}

/* Adding 0 does away with the sign of a zero, as it does in a rig. */
KEEL_INLINE matrices matrices_from(const keel_f32x8 *rotation, const keel_f32x8 *position,
                                   const keel_f32x8 *scale) {
    quads q = {rotation[0], rotation[1], rotation[2], rotation[3]};
    quads twice = times(q, 2 / keel_max8(dot(q, q), keel_splat8(1e-30F)));
    keel_f32x8 xx = q.x * twice.x, yy = q.y * twice.y, zz = q.z * twice.z;
    keel_f32x8 xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
    keel_f32x8 wx = q.w * twice.x, wy = q.w * twice.y, wz = q.w * twice.z;
    return (matrices){scaled((vectors){1 - (yy + zz), xy + wz + 0, xz - wy + 0}, scale[0]),
                      scaled((vectors){xy - wz + 0, 1 - (xx + zz), yz + wx + 0}, scale[1]),
                      scaled((vectors){xz + wy + 0, yz - wx + 0, 1 - (xx + yy)}, scale[2]),
                      {position[0], position[1], position[2]}};
}

static void begin(keel_troupe *troupe) {
    const float *rest = (const float *)troupe->rig->rest;
    keel_f32x8 *pose = troupe->pose;
#pragma GCC unroll 4
    for (size_t i = 0, count = troupe->rig->value_count * 4; i < count; i++)
        pose[i] = keel_splat8(rest[i]);
    troupe->count = troupe->soloists = 0;
}

static void finish(keel_troupe *troupe) {
    sample_soloists(troupe);
    const keel_rig *rig = troupe->rig;
    const keel_f32x8 *rotations = troupe->pose;
    const keel_f32x8 *positions = rotations + keel_rig_start(rig, KEEL_RIG_POSITIONS);
    const keel_f32x8 *scales = rotations + keel_rig_start(rig, KEEL_RIG_SCALES);
    matrices *worlds = troupe->worlds;
    for (size_t i = 0; i < rig->node_count; i++) {
        const keel_rig_node *node = &rig->nodes[i];
        matrices local = node->moved
                             ? matrices_from(rotations + i * 4, positions + i * 4, scales + i * 4)
                             : spread_matrix(&node->local);
        if (node->parent != KEEL_RIG_NONE) local = compose(&worlds[node->parent], local);
        worlds[i] = local;
    }
}

KEEL_INLINE vectors sizes(vectors v) {
    return (vectors){keel_abs8(v.x), keel_abs8(v.y), keel_abs8(v.z)};
}

KEEL_INLINE void widen(keel_f32x8 *least, keel_f32x8 *most, keel_f32x8 center, keel_f32x8 half) {
    *least = keel_min8(*least, center - half);
    *most = keel_max8(*most, center + half);
}

static void bound(const keel_troupe *troupe, const keel_rig_part *part, keel_box *out) {
    const keel_extent none = KEEL_NO_EXTENT;
    vectors least = spread(&none.min), most = spread(&none.max);
    for (const keel_rig_box *at = part->boxes; at < part->boxes + part->box_count; at++) {
        const matrices *m = &troupe->worlds[at->node];
        vectors center = sum(turn(m, spread(&at->box.center)), m->origin);
        matrices upright = {.x = sizes(m->x), .y = sizes(m->y), .z = sizes(m->z)};
        vectors half = turn(&upright, spread(&at->box.half));
        widen(&least.x, &most.x, center.x, half.x);
        widen(&least.y, &most.y, center.y, half.y);
        widen(&least.z, &most.z, center.z, half.z);
    }
    const vectors ends[] = {least, most};
    for (int i = 0; i < LANES; i++)
        out[i] = keel_box_of((keel_extent){{ends[0].x[i], ends[0].y[i], ends[0].z[i], 0},
                                           {ends[1].x[i], ends[1].y[i], ends[1].z[i], 0}});
}

KEEL_INLINE void store_row(quads row, keel_vec4 *const *out, size_t item) {
    keel_f32x8 pairs[4];
    keel_transpose8((keel_f32x8[]){row.x, row.y, row.z, row.w}, pairs);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        keel_f32x4 low = __builtin_shufflevector(pairs[i], pairs[i], 0, 1, 2, 3);
        keel_f32x4 high = __builtin_shufflevector(pairs[i], pairs[i], 4, 5, 6, 7);
        memcpy(out[i] + item, &low, sizeof low);
        memcpy(out[i + 4] + item, &high, sizeof high);
    }
}

KEEL_INLINE void store_rows(matrices m, keel_vec4 *const *out, size_t item) {
    store_row((quads){m.x.x, m.y.x, m.z.x, m.origin.x}, out, item);
    store_row((quads){m.x.y, m.y.y, m.z.y, m.origin.y}, out, item + 1);
    store_row((quads){m.x.z, m.y.z, m.z.z, m.origin.z}, out, item + 2);
}

static void write_morphs(const keel_troupe *troupe, const keel_rig_part *part, unsigned lane,
                         size_t first, keel_vec4 *out) {
    const keel_deformer *deformer = part->mesh->deformer;
    const keel_f32x8 *weights = troupe->pose + keel_rig_start(troupe->rig, KEEL_RIG_WEIGHTS) +
                                troupe->rig->nodes[part->node].first_weight;
    size_t used = first;
    for (size_t m = 0; m < deformer->morph_count; m++) {
        if (weights[m][lane] != 0) out[used++] = (keel_vec4){(float)m, weights[m][lane], 0, 0};
    }
    out[0] = (keel_vec4){(float)first, (float)used, 0, 0};
    while (used < first + deformer->morph_count) out[used++] = (keel_vec4){0};
}

static void write_poses(const keel_troupe *troupe, const keel_rig_part *part,
                        keel_vec4 *const *out) {
    size_t used = 1, joints = part->mesh->deformer->joint_count;
    if (joints) {
        store_rows(troupe->worlds[part->node], out, used);
        used += 3;
    }
    for (size_t j = 0; j < joints; j++, used += 3) {
        const keel_rig_joint *joint = &part->joints[j];
        store_rows(compose(&troupe->worlds[joint->node], spread_matrix(&joint->inverse_bind)), out,
                   used);
    }
    for (unsigned lane = 0; lane < troupe->count; lane++)
        write_morphs(troupe, part, lane, used, out[lane]);
}

const keel_troupe_kernels KEEL_KERNELS(keel_troupe_kernels) = {begin, finish, bound, write_poses};
