// The platformer's header against Jolt's own mask filter, in a build with 16-bit object layers.

#include <Jolt/Jolt.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterMask.h>

#include "layers.h"

int main() {
    using Masks = JPH::ObjectLayerPairFilterMask;
    const Masks masks;
    const layers_query query = LAYERS_QUERY_CLIMBABLE;
    const JPH::DefaultObjectLayerFilter cast(masks, LAYERS_OBJECT_LAYER(JPH::ObjectLayer, query));
    bool holds = Masks::cNumBits == 8;
    for (int row = 0; row < LAYERS_COUNT; row++) {
        const layers_filter filter = layers_filter_of(static_cast<layers_layer>(row));
        const JPH::ObjectLayer layer = LAYERS_OBJECT_LAYER(JPH::ObjectLayer, filter);
        holds &= layer == Masks::sGetObjectLayer(filter.category_bits, filter.mask_bits);
        holds &= LAYERS_READ(layer).category_bits == filter.category_bits && LAYERS_READ(layer).mask_bits == filter.mask_bits;
        holds &= LAYERS_OBJECT_LAYER(uint32_t, filter) == filter.mask_bits * 0x10000u + filter.category_bits;
        holds &= cast.ShouldCollide(layer) == ((query.mask_bits & filter.category_bits) != 0);
    }
    return holds ? 0 : 1;
}
