extends SceneTree
## Drives the demo's car with its keys, records it apart from the rain, and prints where it was when.

const IDLE_SECONDS := 1.5
const TOP_MPS := 13.0


func recorder_for(player: Node) -> AudioEffectRecord:
	var recorder := AudioEffectRecord.new()
	AudioServer.add_bus()
	AudioServer.set_bus_name(AudioServer.bus_count - 1, player.name)
	AudioServer.add_bus_effect(AudioServer.bus_count - 1, recorder)
	player.bus = player.name
	recorder.set_recording_active(true)
	return recorder


func _initialize() -> void:
	var road: Node = load("res://road.tscn").instantiate()
	var recorders := {"car": recorder_for(road.get_node("Car/Sound")), "rain": recorder_for(road.get_node("Rain"))}
	road.get_node("Clouds").speed_scale = 3
	root.add_child(road)
	await create_timer(0.1).timeout
	var heard := 0.0
	while heard < 60 and road.get_node("Car").linear_velocity.length() < TOP_MPS:
		await physics_frame
		heard = road.get_node("Rain").get_playback_position()
		if heard > IDLE_SECONDS:
			Input.action_press("ui_up")
		print("at ", heard, " ", road.get_node("Car").linear_velocity.length())
	var car: AudioStream = road.get_node("Car/Sound").stream
	print("firings_per_metre ", car.ratios[0] * car.final / (TAU * car.radius) * car.firing.size() / 2)
	for title: String in recorders:
		recorders[title].set_recording_active(false)
		recorders[title].get_recording().save_to_wav("res://%s.wav" % title)
	road.queue_free()
	await create_timer(0.2).timeout
	quit()
