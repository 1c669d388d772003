extends SceneTree
## Plays the project's main scene as a player would: stands, walks and then runs.

var ticks := 0


func _initialize():
	root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())


func _physics_process(_delta):
	ticks += 1
	if ticks == 90:
		Input.action_press("move_back")
	if ticks == 330:
		Input.action_press("sprint")
	return ticks > 570
