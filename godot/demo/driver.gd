extends VehicleBody3D
## The arrow keys drive. Nothing here is about sound: the child node Sound sees to that.

const FULL_FORCE := 1500.0
const FULL_BRAKE := 30.0
const FULL_LOCK := 0.5


func _physics_process(seconds: float) -> void:
	engine_force = FULL_FORCE * Input.get_action_strength("ui_up")
	brake = FULL_BRAKE * Input.get_action_strength("ui_down")
	var lock := FULL_LOCK / (1 + linear_velocity.length() / 10)
	steering = move_toward(steering, lock * Input.get_axis("ui_right", "ui_left"), 2 * seconds)
