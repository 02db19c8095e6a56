#include <assert.h>

#include "layers.h"

/* A game's own names, which a new generated one would clash with. */
typedef int layers_team;
layers_team layers_blocks, layers_is_sensor, layers_team_of;

struct shape_filter {
    uint16_t categoryBits, maskBits;
    int16_t groupIndex;
};

struct query_filter {
    uint16_t categoryBits, maskBits;
};

static const layers_filter player = {LAYERS_CATEGORY_PLAYER, LAYERS_MASK_PLAYER, LAYERS_INDEX_PLAYER};
static const layers_query climbable = {0xFFFF, LAYERS_HITS_CLIMBABLE};
static const layers_range ragdoll = {-2, -1, LAYERS_INSTANCES_RAGDOLL};
static const layers_set ground = {{3, 0}};

int main(void) {
    struct shape_filter shape;
    struct query_filter ray;
    const layers_bits mask = player.mask_bits;
    layers_group group = LAYERS_GROUP_WALKERS;
    layers_layer layer = LAYERS_LAYER_TERRAIN;
    layers_filter filter = layers_with_group(LAYERS_FILTER_PLAYER, group);

    LAYERS_APPLY(shape, filter);
    LAYERS_APPLY_QUERY(ray, LAYERS_QUERY_CLIMBABLE);
    LAYERS_REQUIRE_WIDTH(shape);
    assert(LAYERS_BITS == 16 && LAYERS_COUNT == 10 && mask == 0xFF && player.category_bits == 4);
    assert(ray.categoryBits == climbable.category_bits && ray.maskBits == 0x200 && climbable.mask_bits == 0x200);
    assert(layers_with_group_of(LAYERS_FILTER_PLAYER_DASHING, LAYERS_READ(shape)).group_index == -1);
    assert(layers_collide(player, layers_make_filter(0x40, 4, 0)) && layers_hits(layers_make_query(1, 4), player));
    assert(LAYERS_RANGE_RAGDOLL.first == ragdoll.first && LAYERS_RANGE_RAGDOLL.step == -1 && ragdoll.instances == 200);
    assert(layers_instance(layers_make_range(-2, -1, 200), 1, &group) && group == -3);
    assert(LAYERS_SET_GROUND.words[0] == ground.words[0] && layers_set_contains(layers_make_set(3, 0), layer));
    assert(layers_from_category(0x40, &layer) && layer == 6 && strcmp(layers_name(layer), "coin") == 0);
    assert(layers_named("coin", &filter) && filter.mask_bits == layers_filter_of(LAYERS_LAYER_COIN).mask_bits);
    return 0;
}
