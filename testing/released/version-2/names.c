#include <stdio.h>

#include "layers.h"

static const char *word(bool value) { return value ? "true" : "false"; }

static void show(const char *label, layers_filter filter) {
    printf("%s %u %u %d\n", label, (unsigned)filter.category_bits, (unsigned)filter.mask_bits, (int)filter.group_index);
}

int main(void) {
    const layers_query aim = LAYERS_QUERY_AIM(LAYERS_TEAM_RED);
    const layers_filter loot = LAYERS_FILTER_LOOT, red = LAYERS_FILTER_RED_UNIT;
    layers_filter shot;
    layers_group ragdoll;
    layers_layer layer;
    layers_team team;
    if (!layers_named("red_shot", &shot) || !layers_instance(LAYERS_RANGE_RAGDOLL, 3, &ragdoll)) return 1;
    if (!layers_from_category(LAYERS_CATEGORY_BLUE_SHOT, &layer) || !layers_team_of(layer, &team)) return 1;

    show("unit", LAYERS_FILTER_UNIT(LAYERS_TEAM_BLUE));
    show("shot", shot);
    show("dashing", layers_with_group_of(LAYERS_FILTER_DASHING(LAYERS_TEAM_RED), layers_with_group(red, ragdoll)));
    printf("aim %u %u %s %s\n", (unsigned)aim.category_bits, (unsigned)LAYERS_HITS_RED_AIM,
           word(layers_hits(aim, LAYERS_FILTER_BLUE_UNIT)), word(layers_hits(aim, red)));
    printf("loot %s %s %s\n", word(layers_collide(loot, red)), word(layers_blocks(loot, red)),
           word(layers_blocks(loot, layers_filter_of(LAYERS_LAYER_WALL))));
    printf("layer %s %s %d\n", layers_name(layer), layers_team_name(team), LAYERS_GROUP_SHOTS);
    printf("water %s %s\n", word(layers_is_sensor(LAYERS_FILTER_WATER)),
           word(layers_set_contains(LAYERS_SET_SCENERY, LAYERS_LAYER_WATER)));
    return LAYERS_TEAMS == 2 && LAYERS_COUNT == 7 ? 0 : 1;
}
