# Prints the names of the methods and the properties of Godot's classes for physics.
extends SceneTree


func _init() -> void:
	var physics := RegEx.create_from_string("^Node$|Body|^Area|Cast|Collision|CSGShape|Joint|PhysicsServer.D$|SpringArm|Tile(Data|MapLayer)|^Viewport$")
	var useful := RegEx.create_from_string("colli|exce|exclu|disable|enable|monitor|contact|freeze|shape|polygon|space|mode|world")
	for type: StringName in ClassDB.get_class_list():
		if physics.search(type):
			for member: Dictionary in ClassDB.class_get_method_list(type, true) + ClassDB.class_get_property_list(type, true):
				if useful.search(member.name) and not member.name.begins_with("get_") and not member.name.begins_with("_"):
					print("member ", member.name)
	quit()
