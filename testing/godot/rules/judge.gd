# Each child is one trial, with the nodes A and B. This prints whether A met B.
extends Node

var steps: int = 0


func _physics_process(_delta: float) -> void:
	steps += 1
	if steps < 40:
		return
	for trial: Node in get_children():
		var a: Node = trial.find_child("A")
		print("trial ", trial.name, " ", "meets" if meets(a, trial.find_child("B")) else "misses")
	get_tree().quit()


func meets(a: Node, b: Node) -> bool:
	if "has_met" in a:
		return a.get("has_met")
	if a is Area2D:
		return a.call("overlaps_" + "body", b)
	if a is RayCast2D:
		return (a as RayCast2D).is_colliding()
	if a is RigidBody2D:
		return (a as RigidBody2D).get_contact_count() > 0
	var down: Variant = Vector2(0, 60) if a is Node2D else Vector3(0, -4, 0)
	return a.call("test_move", a.get("global_transform"), down)
