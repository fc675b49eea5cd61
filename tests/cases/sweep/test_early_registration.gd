extends "res://kit/test_case.gd"
## Sockets registered on bones before the character is ready.


func test_a_weapon_can_register_a_socket_as_it_becomes_ready() -> void:
	var fighter := _unarmed_fighter()
	fighter.weapon.ready.connect(fighter.trace.register_sphere_socket.bind(&"fist", "hand"))
	await _check_has_one_fist(fighter)


func test_an_id_registered_twice_outside_the_tree_is_one_socket() -> void:
	var fighter := _unarmed_fighter()
	fighter.trace.register_sphere_socket(&"fist", "hand")
	fighter.trace.register_sphere_socket(&"fist", "leg")
	await _check_has_one_fist(fighter)


func _unarmed_fighter() -> AnimatedFighter:
	var fighter := AnimatedFighter.new()
	fighter.assemble()
	fighter.blade.free()
	return fighter


func _check_has_one_fist(fighter: AnimatedFighter) -> void:
	build.add(fighter, "Fighter")
	await settle()
	check_equal(Array(fighter.trace.get_registered_socket_ids()), ["fist"], "sockets")
