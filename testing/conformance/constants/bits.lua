local WALL = 1 --[[ WALL = 9 ]]
local M = { WALL = WALL << 3, MASK = {} }
M.MASK.WALL = M.WALL ~ 0xFF
M.HALF, M.POWER = 17 // 2, 2 ^ 4 | 0
return M
