extends CharacterBody2D


func _ready() -> void:
	add_collision_exception_with($"../B")
