/* The platformer's header for Box2D 3, used as C and as C++. */

#include <box2d/types.h>
#include <stdio.h>

#include "layers.h"
/* A second time, for the guard. */
#include "layers.h"

#define CHECK(condition) (void)((condition) || (failures += printf("line %d failed\n", __LINE__)))

static int failures = 0;
static const layers_filter coin = {LAYERS_CATEGORY_COIN, LAYERS_MASK_COIN, LAYERS_INDEX_COIN};

static int score(layers_bits category) {
    switch (category) {
    case LAYERS_CATEGORY_COIN: return 10;
    case LAYERS_CATEGORY_SPIKES: return -10;
    default: return 0;
    }
}

static void fills_box2d(void) {
    b2ShapeDef def;
    b2QueryFilter ray;
    LAYERS_APPLY(def.filter, LAYERS_FILTER_ENEMY);
    LAYERS_APPLY_QUERY(ray, LAYERS_QUERY_CLIMBABLE);
    CHECK(def.filter.categoryBits == 0x8 && def.filter.maskBits == 0xA7 && def.filter.groupIndex == -1);
    CHECK(ray.categoryBits == UINT64_MAX && ray.maskBits == 0x200);
    CHECK(layers_collide(LAYERS_READ(def.filter), LAYERS_FILTER_PLAYER));
}

static void groups(void) {
    layers_group group = 0;
    layers_filter held;
    CHECK(!layers_instance(LAYERS_RANGE_RAGDOLL, LAYERS_INSTANCES_RAGDOLL, &group) && group == 0);
    CHECK(layers_instance(LAYERS_RANGE_RAGDOLL, 199, &group) && group == -201);
    held = layers_with_group(LAYERS_FILTER_PLAYER, group);
    CHECK(layers_collide(LAYERS_FILTER_PLAYER, held) && !layers_collide(held, held));
    CHECK(layers_with_group_of(LAYERS_FILTER_PLAYER_DASHING, held).group_index == -201);
    CHECK(layers_with_group_of(coin, LAYERS_FILTER_ENEMY).group_index == 0);
    CHECK(LAYERS_GROUP_WALKERS == -1);
}

static void names(void) {
    layers_layer layer = LAYERS_LAYER_TERRAIN;
    layers_filter filter = coin;
    CHECK(layers_from_category(0x40, &layer) && strcmp(layers_name(layer), "coin") == 0);
    CHECK(!layers_from_category(0x41, &layer) && layers_filter_of(layer).mask_bits == 0x4);
    CHECK(layers_named("player_dashing", &filter) && filter.mask_bits == 0xC7 && !layers_named("", &filter));
    CHECK(layers_set_contains(LAYERS_SET_PROPS, LAYERS_LAYER_LIMB) && !layers_set_contains(LAYERS_SET_PROPS, layer));
    CHECK(layers_hits(LAYERS_QUERY_LINE_OF_SIGHT, filter) && !layers_hits(LAYERS_QUERY_LINE_OF_SIGHT, coin));
    CHECK(score(coin.category_bits) == 10 && LAYERS_COUNT == 10);
}

int main(void) {
    fills_box2d();
    groups();
    names();
    return failures != 0;
}
