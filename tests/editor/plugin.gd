@tool
extends EditorPlugin
## Runs the SceneTree script that is the first user argument. Godot's own `--script` would do, but
## with it the editor leaks at exit, which would hide any leak of the addon's.


func _enter_tree() -> void:
	var arguments := OS.get_cmdline_user_args()
	if not arguments.is_empty():
		get_tree().set_script(load(arguments[0]))
		get_tree().call("_initialize")
