extends RayCast2D


func _physics_process(_delta: float) -> void:
	force_raycast_update()
