#include <cstdint>

#define LOOSE 1 << 2
#define NOT_LOOSE (0xFFFF & ~LOOSE)
#define BOTH LOOSE | \
    0x10 // 0x20
enum Plain { GROUND, OLD [[deprecated]], HERO, FAR = HERO << 4, NEXT };
namespace bits {
constexpr uint16_t WALL = 0b1'0000, REST = ~WALL;
struct Mask {
    static constexpr uint64_t WIDE = 1ULL << 40 | ~0u, SIGNED = 1 << 31;
    static constexpr int SUM = 1 << 2 + 1;
};
}
