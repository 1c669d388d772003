extends SceneTree
## Changes the scenes and the blend tree in res://edited, and saves them as the editor does.


func _initialize():
	var tree: AnimationNodeBlendTree = load("res://edited/Pip_locomotion.tres")
	tree.add_node("attack", AnimationNodeOneShot.new())
	# As if the walk had been another clip, and there had been no run.
	tree.get_node("gaits").get_blend_point_node(0).animation = "idle"
	tree.get_node("gaits").remove_blend_point(1)
	ResourceSaver.save(tree)
	for path in ["res://edited/Pip.tscn", "res://edited/Pip_controller.tscn"]:
		var scene: PackedScene = load(path)
		var top := scene.instantiate()
		var sword := Node3D.new()
		sword.name = "Sword"
		top.add_child(sword)
		sword.owner = top
		scene.pack(top)
		ResourceSaver.save(scene)
		top.free()
	quit()
