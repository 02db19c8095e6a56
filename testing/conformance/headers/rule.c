/* The header's own rule, with no engine. Prints what src/verdict.rs asks. */

#include <stdio.h>

#include "case_0.h"

void all_cases(void);

static layers_filter shapes[160];
static layers_query queries[128];
static int shape_count, query_count;

static bool (*blocks)(layers_filter, layers_filter);

void use_rules(bool (*is_sensor)(layers_filter), bool (*case_blocks)(layers_filter, layers_filter)) {
    (void)is_sensor;
    blocks = case_blocks;
}

void add_shape(layers_filter filter) { shapes[shape_count++] = filter; }

void add_query(layers_query query) { queries[query_count++] = query; }

void answer(void) {
    for (int a = 0; a < shape_count; a++) {
        for (int b = a; b < shape_count; b++) {
            printf("%d", 2 * layers_collide(shapes[a], shapes[b]) - blocks(shapes[a], shapes[b]));
        }
    }
    for (int query = 0; query < query_count; query++) {
        for (int shape = 0; shape < shape_count; shape++) printf("%d", layers_hits(queries[query], shapes[shape]));
    }
    shape_count = query_count = 0;
}

int main(void) {
    all_cases();
    return 0;
}
