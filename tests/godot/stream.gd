extends SceneTree
## Uses AudioStreamUnsampled as a script and the inspector would, and prints what it saw as JSON.

var seen := {}


func stream_of(sound: String) -> AudioStream:
	var stream := AudioStreamUnsampled.new()
	stream.sound = sound
	return stream


## A few left samples, after a second. The playback is mixed by hand, so that no clock has a say.
func heard(playback: AudioStreamPlayback, pitch_scale := 1.0) -> Array:
	playback.mix_audio(pitch_scale, 44100)
	return Array(playback.mix_audio(pitch_scale, 22050)).map(func(frame: Vector2) -> float: return frame.x)


func started(stream: AudioStream) -> AudioStreamPlayback:
	var playback := stream.instantiate_playback()
	playback.start()
	return playback


func look_at_properties() -> void:
	seen.properties = {}
	for property: Dictionary in stream_of("offroad~").get_property_list():
		seen.properties[property.name] = [type_string(property.type), property.hint_string]
	seen.sounds_that_play = Array(seen.properties.sound[1].split(",")).filter(
		func(sound: String) -> bool: return started(stream_of(sound)).is_playing())


func save_and_load() -> void:
	var stream := stream_of("engine~")
	stream.rpm = 2000
	stream.preset = "single"
	stream.firing = [0.0, 270.0]
	ResourceSaver.save(stream, "res://engine.tres")
	seen.saved = FileAccess.get_file_as_string("res://engine.tres").split("[resource]\n")[1]
	var loaded := ResourceLoader.load("res://engine.tres", "", ResourceLoader.CACHE_MODE_IGNORE).duplicate()
	seen.loaded = [loaded.sound, loaded.preset, loaded.rpm, Array(loaded.firing)]
	var gearbox := stream_of("gearbox~")
	gearbox.gear = 2
	var tyres := stream_of("tyres~")
	tyres.surface = "snow"
	seen.choices = [gearbox.duplicate().gear, tyres.duplicate().surface, tyres.send("surface snow snow grass grass")]
	var sand := stream_of("sand~")
	sand.speed = 3
	seen.one_for_all = sand.speed == Vector4(3, 3, 3, 3)


func play() -> void:
	var stream := stream_of("v8~ -seed 1 -load 0.8")
	stream.rpm = 1500
	var playback := started(stream)
	seen.set_before = heard(playback)
	stream.rpm = 3000
	seen.set_after = heard(playback)
	seen.scaled = heard(playback, 1.5)
	for i: int in 30000:  # as while it is paused
		stream.rpm = 1000 + i / 30.0
	seen.after_a_pause = heard(playback)
	seen.answers = [stream.send("stop"), stream.send("gain", -6), stream.send("rmp", 1), stream.send("rpm", "high")]
	heard(playback)
	heard(playback)
	seen.stopped = heard(playback)
	stream = null
	seen.outlives_its_stream = heard(playback).size()
	seen.wrong_sound_plays = started(stream_of("wnid~")).is_playing()


func _initialize() -> void:
	look_at_properties()
	save_and_load()
	play()
	print("seen ", JSON.stringify(seen))
	quit()
