"""WALL = 9"""

WALL, PLAYER, ENEMY = 1, 2, 4
HALF = 16 // 2


class Category:
    WALL = 2**3
    HERO = WALL << 1


class Mask:
    HERO = WALL | Category.HERO
    WALL = HERO ^ 0xFF
