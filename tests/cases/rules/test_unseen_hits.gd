extends "res://kit/test_case.gd"
## With nothing connected to a trace, its hits and swings are made into objects only on demand.

var _fighter
var _closed = []


func _ready():
	_fighter = build.animated_fighter()
	_fighter.add_attack_window()
	for listed in _fighter.trace.get_signal_list():
		if ClassDB.class_has_signal("Node", listed.name):
			continue
		for connection in _fighter.trace.get_signal_connection_list(listed.name):
			_fighter.trace.disconnect(listed.name, connection.callable)


func test_a_listener_that_comes_late_gets_every_hit_of_the_swing():
	var config = DamageConfig.new()
	config.damage = 7.0
	_fighter.trace.default_damage_config = config
	var first = build.dummy("A", bearing(Clips.bearing_at(0.36)))
	var second = build.dummy("B", bearing(Clips.bearing_at(0.57)))
	await _attack_until_hit(first)
	_fighter.trace.window_closed.connect(_closed.append)
	await seconds(1.0)
	check_equal(first.damage_taken + second.damage_taken, [7.0, 7.0], "wounds")
	var hits = _closed[0].hits
	check_equal(hits.map(func(hit): return hit.target), [first, second], "targets")
	check_equal(hits.map(func(hit): return hit.damage_config), [config, config], "configs")
	check_equal(hits[0].swing, _closed[0], "swing")
	_closed.clear()


func test_a_setting_changed_between_swings_is_used():
	var foe = build.dummy("A", bearing(Clips.bearing_at(0.36)))
	await _attack_until_hit(foe)
	await seconds(1.0)
	_fighter.trace.base_damage = 3.0
	_fighter.attack()
	await seconds(1.0)
	check_equal(foe.damage_taken, [10.0, 3.0], "wounds")


func _attack_until_hit(foe):
	await settle()
	_fighter.attack()
	await until(func(): return not foe.damage_taken.is_empty(), "the first blow lands")
