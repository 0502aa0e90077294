#include "kit/ground/types.h"

KEEL_ENUM(keel_compass, "n", "ne", "e", "se", "s", "sw", "w", "nw");

KEEL_TYPE(keel_placing, KEEL_FIELD(character), KEEL_FIELD(column), KEEL_FIELD(row),
          KEEL_FIELD(spot), KEEL_FIELD(actor));
KEEL_TYPE(keel_ground_state, KEEL_FIELD(built), KEEL_FIELD(columns), KEEL_FIELD(rows),
          KEEL_FIELD(tiles), KEEL_LIST_AS(placings, keel_placing, .owned = true),
          KEEL_LIST(obstacles, .owned = true), KEEL_FIELD(next_survey));

/* clang-format off */
KEEL_TYPE(keel_tile_case,
    KEEL_LIST_AS(same, keel_compass, .or_one = true,
        .doc = "The neighbours that must be this tile too. North is up the map."),
    KEEL_LIST_AS(other, keel_compass, .or_one = true, .doc = "The neighbours that must not be."),
    KEEL_FIELD(chance, .initial = 1, .min = 0, .max = 1,
        .doc = "The share of the tiles that fit which take it."),
    KEEL_MODEL(model, .doc = "In place of the wall, or else the floor. It is turned to fit."));

KEEL_TYPE(keel_tile,
    KEEL_MODEL(floor, .doc = "What is walked on. A built-in shape is stretched to the tile."),
    KEEL_MODEL(wall, .doc = "What stands on it and bars the way. A shape is stretched likewise."),
    KEEL_MODEL(edge,
        .doc = "Is put on each side that meets another tile, facing out. A shape becomes a kerb."),
    KEEL_FIELD(height, .initial = 1, .min = 0.001, .max = 1000,
        .doc = "Of its wall, or of what is solid, in metres."),
    KEEL_FIELD(solid, .doc = "Bars the way, but not the view, with no wall: water, or a fence."),
    KEEL_FIELD(priority, .doc = "It has no edge where it meets a tile with a higher one."),
    KEEL_LIST_AS(cases, keel_tile_case,
        .doc = "Other models, by its neighbours or by chance. The first that fits is used."),
    KEEL_FIELD(like,
        .doc = "The character whose tile this is too. For one that only places or starts "
               "something, it is the commonest floor round it."),
    KEEL_ACTOR(place, .shorthand = true, .doc = "An actor to make on each of these tiles."),
    KEEL_FIELD(start, .doc = "A node to move to this tile when the ground is made."));

KEEL_TYPE(keel_ground,
    KEEL_LIST(rows, .or_one = true,
        .doc = "The map, from north (-Z) to south: a | block, or a list of rows. A space is a hole."),
    KEEL_MAP_AS(legend, keel_tile, .doc = "What each character stands for."),
    KEEL_FIELD(tile_size, .initial = 1, .min = 0.001, .max = 1000, .doc = "A tile's side, in metres."),
    KEEL_FIELD(thickness, .initial = 0.25, .min = 0.001, .max = 1000,
        .doc = "Of the floor, which lies below its node."),
    KEEL_FIELD(collides, .initial = true, .doc = "Whether bodies and characters meet it."),
    KEEL_FIELD(seed, .doc = "Decides the chances of its cases."),
    KEEL_STATE(state, keel_ground_state));
/* clang-format on */
