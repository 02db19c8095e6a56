extends AnimatableBody2D

var has_met: bool = false


func _physics_process(_delta: float) -> void:
	has_met = move_and_collide(Vector2(0, 2)) != null or has_met
