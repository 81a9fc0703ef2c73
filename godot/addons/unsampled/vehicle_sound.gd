class_name VehicleSound3D
extends AudioStreamPlayer3D
## The sound of the VehicleBody3D above this node, from what its physics computes anyway.
##
## It needs no code. Without a stream it plays [constant DEFAULT_SOUND]. Give it an AudioStreamUnsampled of your
## own to pick a preset or a surface.

const DEFAULT_SOUND := "car~ -view outside"

## The corners in the order of the library's wheels. A VehicleBody3D drives towards +z, with +x on its left.
const CORNERS: Array[Vector3] = [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]

## The engine_force of a wheel at full throttle. At 0 it is the largest that has occurred so far.
@export var full_force := 0.0

## The steering at full lock, in radians.
@export var full_lock := 0.6

## For a sound without a gearbox, such as offroad~, whose engine then follows the wheels in one gear.
@export var rpm_per_mps := 200.0

var _body: VehicleBody3D
var _wheels: Array[VehicleWheel3D] = []
var _heights := Vector4.ZERO
var _velocity := Vector3.ZERO
var _largest_force := 0.001
var _steps := 0


func _ready() -> void:
	_body = get_parent() as VehicleBody3D
	var found: Array[Node] = get_parent().find_children("*", "VehicleWheel3D", false, false)
	if _body == null or found.is_empty():
		push_error("VehicleSound3D must be a child of a VehicleBody3D that has wheels")
		set_physics_process(false)
		return
	for corner: Vector3 in CORNERS:
		_wheels.append(_nearest(found, corner))

	if stream == null:
		stream = AudioStreamUnsampled.new()
		stream.set("sound", DEFAULT_SOUND)
	elif not stream.resource_local_to_scene:
		stream = stream.duplicate()  # or all cars of one scene file would share their values
	_tell("radius", _wheels[0].wheel_radius)
	play()


func _physics_process(seconds: float) -> void:
	var speed := Vector4.ZERO
	var slip := Vector4.ZERO
	var contact := Vector4.ZERO
	var heights := Vector4.ZERO
	var force := 0.0
	for i: int in _wheels.size():
		var wheel := _wheels[i]
		speed[i] = wheel.get_rpm() * wheel.wheel_radius * TAU / 60
		contact[i] = float(wheel.is_in_contact())
		slip[i] = contact[i] * (1 - wheel.get_skidinfo())
		heights[i] = wheel.position.y
		force = maxf(force, absf(wheel.engine_force))
	_largest_force = maxf(_largest_force, force)
	var throttle := minf(force / (full_force if full_force > 0 else _largest_force), 1)

	_tell("speed", speed)
	_tell("slip", slip)
	_tell("contact", contact)
	_tell("steer", -_body.steering / full_lock)
	if "gear" in stream:
		_tell("throttle", throttle)
	else:
		var tread := absf(speed.x + speed.y + speed.z + speed.w) / 4
		_tell("rpm", maxf(rpm_per_mps * tread, stream.get("idle") if "idle" in stream else 0.0))
		_tell("load", lerpf(0.2, 1, throttle))

	_steps += 1
	if _steps > 2:  # by then the wheels have found the ground, or hang
		_tell("damper", (heights - _heights) / seconds)
		_tell("accel", (_body.linear_velocity - _velocity).dot(_body.global_basis.y) / seconds)
	_heights = heights
	_velocity = _body.linear_velocity


func _tell(parameter: StringName, value: Variant) -> void:
	if parameter in stream:
		stream.set(parameter, value)


## With fewer than four wheels, one stands for two corners.
static func _nearest(wheels: Array[Node], corner: Vector3) -> VehicleWheel3D:
	var best: VehicleWheel3D = wheels[0]
	for wheel: VehicleWheel3D in wheels:
		if wheel.position.dot(corner) > best.position.dot(corner):
			best = wheel
	return best
