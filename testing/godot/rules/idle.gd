extends Area2D

var has_met: bool = false


func _on_body_entered(_body: Node) -> void:
	has_met = true
