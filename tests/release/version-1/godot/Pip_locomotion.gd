extends AnimationTree
## Made by Gaitbench. Call set_speed() on every physics frame.

const CHARACTER := "Pip"

const WALK_SPEED := 0.62  # m/s
const RUN_SPEED := 2.1  # m/s
const ACCELERATION := 5.775  # m/s²
const BRAKING := 9.66  # m/s²
const TURN_TIME := 0.09  # s to cover 90% of a turn
const JUMP_VELOCITY := 2.71598  # m/s
const GRAVITY := 12.73846  # m/s² while rising
const RELEASED_GRAVITY := 12.73846  # m/s² while rising with the button up
const FALL_GRAVITY := 12.73846  # m/s² while falling
const WIND_UP := 0.34552  # s from press to lift-off
const LIFT_OFF := 0.34552  # s into the jump's clip
const TOUCH_DOWN := 0.77195  # s into the jump's clip
const RUNNING_JUMP_VELOCITY := 2.42404  # m/s
const RUNNING_GRAVITY := 12.71834  # m/s² while rising
const RUNNING_RELEASED_GRAVITY := 12.71834  # m/s² while rising with the button up
const RUNNING_FALL_GRAVITY := 12.71834  # m/s² while falling
const RUNNING_WIND_UP := 0.12779  # s from press to lift-off
const RUNNING_LIFT_OFF := 0.12779  # s into the jump's clip
const RUNNING_TOUCH_DOWN := 0.50898  # s into the jump's clip

const IDLE_CLIP := &"idle"
const JUMP_CLIP := &"jump"
const RUNNING_JUMP_CLIP := &"running-jump"
const FALL_CLIP := &"fall"
const LAND_CLIP := &"land"

## Ground speed in m/s, blend position (0 is the idle, and 1 the walk), and play rate in cycles a second.
const SPEED_TABLE: Array[Vector3] = [
	Vector3(0.0, 0.0, 0.0),
	Vector3(0.01163, 0.0, 0.06944),
	Vector3(0.02325, 0.0, 0.13889),
	Vector3(0.03488, 0.0, 0.20833),
	Vector3(0.0465, 0.0, 0.27778),
	Vector3(0.05813, 0.0, 0.34722),
	Vector3(0.06975, 0.0, 0.41667),
	Vector3(0.08138, 0.0, 0.48611),
	Vector3(0.093, 0.0, 0.55556),
	Vector3(0.13408, 0.125, 0.80093),
	Vector3(0.17515, 0.25, 1.0463),
	Vector3(0.21623, 0.375, 1.03333),
	Vector3(0.2573, 0.5, 0.92222),
	Vector3(0.29838, 0.625, 0.85556),
	Vector3(0.33945, 0.75, 0.81111),
	Vector3(0.38053, 0.875, 0.77937),
	Vector3(0.4216, 1.0, 0.75556),
	Vector3(0.4464, 1.0, 0.8),
	Vector3(0.4712, 1.0, 0.84444),
	Vector3(0.496, 1.0, 0.88889),
	Vector3(0.5208, 1.0, 0.93333),
	Vector3(0.5456, 1.0, 0.97778),
	Vector3(0.5704, 1.0, 1.02222),
	Vector3(0.5952, 1.0, 1.06667),
	Vector3(0.62, 1.0, 1.11111),
	Vector3(0.805, 1.125, 1.28134),
	Vector3(0.99, 1.25, 1.41732),
	Vector3(1.175, 1.375, 1.52846),
	Vector3(1.36, 1.5, 1.62098),
	Vector3(1.545, 1.625, 1.6992),
	Vector3(1.73, 1.75, 1.76621),
	Vector3(1.915, 1.875, 1.82424),
	Vector3(2.1, 2.0, 1.875),
	Vector3(2.23125, 2.0, 1.99219),
	Vector3(2.3625, 2.0, 2.10937),
	Vector3(2.49375, 2.0, 2.22656),
	Vector3(2.625, 2.0, 2.34375),
	Vector3(2.75625, 2.0, 2.46094),
	Vector3(2.8875, 2.0, 2.57812),
	Vector3(3.01875, 2.0, 2.69531),
	Vector3(3.15, 2.0, 2.8125),
]


## Plays the gaits so that the feet keep up with a body that moves at this many m/s.
func set_speed(speed: float) -> void:
	var next := 1
	while next < SPEED_TABLE.size() - 1 and SPEED_TABLE[next].x < speed:
		next += 1
	var slower := SPEED_TABLE[next - 1]
	var faster := SPEED_TABLE[next]
	var row := slower.lerp(faster, inverse_lerp(slower.x, faster.x, speed))
	set("parameters/moving/blend_amount", clampf(row.y, 0.0, 1.0))
	set("parameters/gaits/blend_position", maxf(row.y, 1.0))
	set("parameters/cadence/scale", row.z)
