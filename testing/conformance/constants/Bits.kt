const val WALL = 1 shl 2

object Bits {
    const val MIXED = WALL or 1 shl 1
    const val SUM = 1 shl 1 + 1
    val NARROW: Short = (WALL.inv() and
        0xFF).toShort()
}
