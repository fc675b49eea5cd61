extends SceneTree
## Plays one clip of a scene in the running game, and prints each hit's clip time and name.
##
## godot --headless --fixed-fps 30 -s editor/play.gd -- SCENE CLIP


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var scene := (load(arguments[0]) as PackedScene).instantiate()
	root.add_child(scene)
	var trace: MeleeTrace = scene.find_child("MeleeTrace")
	trace.melee_hit.connect(_on_melee_hit)
	await create_timer(0.2).timeout
	var player: AnimationPlayer = scene.find_child("AnimationPlayer")
	player.play(arguments[1])
	await player.animation_finished
	await create_timer(0.2).timeout
	quit()


func _on_melee_hit(hit: MeleeHit) -> void:
	var struck := hit.target if hit.target != null else hit.collider
	print("hit %f %s" % [hit.swing.window.start_time + hit.time, struck.name])
