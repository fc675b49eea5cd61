extends MeshInstance3D
## Health and stance, over a character's head.

@export var vitals: Vitals

var _recent_health := 1.0

@onready var _bars: ShaderMaterial = material_override


func _process(delta: float) -> void:
	var health := vitals.health / vitals.max_health
	_recent_health = maxf(_recent_health - 0.4 * delta, health)
	_bars.set_shader_parameter(&"health", health)
	_bars.set_shader_parameter(&"recent_health", _recent_health)
	_bars.set_shader_parameter(&"stance", vitals.stance / vitals.max_stance)
