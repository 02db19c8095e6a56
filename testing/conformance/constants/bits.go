package main

const (
	Wall uint16 = 1 << 2
	Rest        = ^Wall
	Sum         = 1<<2 + 1
)

const First, Second = 1, 3 | 4 ^ 1
