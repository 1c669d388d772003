extends CharacterBody3D
## A game's own body, in the order of Godot's template for one, with the exported scene under it.

var reads_input := false
var direction := Vector2.ZERO
var sprint := false
var holds_jump := true
var pressed := false


func jump():
	pressed = true


func _physics_process(delta):
	if not is_on_floor():
		velocity.y -= ($Pip/Locomotion.GRAVITY if velocity.y > 0 else $Pip/Locomotion.FALL_GRAVITY) * delta
	if pressed and is_on_floor():
		velocity.y = $Pip/Locomotion.JUMP_VELOCITY
	pressed = false
	velocity.z = direction.y * $Pip/Locomotion.WALK_SPEED
	move_and_slide()
	$Pip/Locomotion.set_speed(Vector2(velocity.x, velocity.z).length())
