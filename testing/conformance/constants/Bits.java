final class Bits {
    static final class Category {
        static final short WALL = 1, HERO = WALL << 1;
        @Deprecated static final short TOP = (short) 0x8000;
    }

    static final class Mask {
        static final short HERO = Category.WALL
            | Category.TOP;
        static final long WIDE = 1L << 40 | 0x80000000, SHIFTED = -1 >>> 4;
    }
}
