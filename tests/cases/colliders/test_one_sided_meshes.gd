extends "res://kit/test_case.gd"
## Both engines leave out of a query the triangles that face away from its centre. A blade must
## hit them all the same.


func test_a_sheet_is_hit_from_the_front():
	var fighter = build.boxer()
	build.scenery("Sheet", Vector3(0.3, 0, -2), Shapes.sheet(4))
	await thrust(fighter)
	check_contact(fighter, Vector3(0, 0, -2), Vector3.BACK)


func test_a_sheet_is_hit_from_behind():
	var fighter = build.boxer()
	build.scenery("Sheet", Vector3(0.3, 0, -2), Shapes.sheet(4)).rotation_degrees.y = 180
	await thrust(fighter)
	check_contact(fighter, Vector3(0, 0, -2), Vector3.BACK)


func test_a_sheet_in_an_area_is_hit_from_behind():
	var fighter = build.boxer()
	build.dummy_with_hurtbox("Foe", Vector3(0.3, 0, -2), Shapes.sheet(4)).rotation_degrees.y = 180
	await thrust(fighter)
	check_contact(fighter, Vector3(0, 0, -2), Vector3.BACK)


func test_a_tip_hits_the_front_of_a_face_that_has_the_wielder_behind_it():
	var fighter = build.fighter()
	build.scenery("Fin", Vector3(0.3, 0, -1.4), Shapes.sheet(0.3, PlaneMesh.FACE_X))
	await swing(fighter, -50, -5, 1)
	check_hits(fighter, ["Fin"])


func test_a_wall_is_hit_however_deep_the_blow_goes():
	for thickness in [0.1, 0.5, 2.0, 6.0]:
		var plot = build.plot()
		var fighter = plot.boxer()
		var centre = Vector3(0, 0, -0.7 - thickness / 2)
		plot.scenery("Wall", centre, Shapes.crate(Vector3(6, 6, thickness)))
		await thrust(fighter)
		var face = fighter.to_global(Vector3(0, 0, -0.7))
		check_contact(fighter, face, Vector3.BACK, "%s m thick" % thickness)


func test_a_csg_crate_in_the_middle_of_the_swing_is_hit():
	var fighter = build.fighter()
	var crate = CSGBox3D.new()
	crate.size = Vector3.ONE * 0.9
	crate.use_collision = true
	build.add(crate, "Crate", bearing(0, 0.9))
	await swing(fighter, -70, 70, 1)
	check_hits(fighter, ["Crate"])


func test_the_inside_of_a_mesh_is_empty():
	var fighter = build.fighter()
	build.scenery("Room", Vector3.ZERO, Shapes.crate(Vector3.ONE * 3.4))
	build.dummy("Foe", bearing(0))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


# The engines' own casts ignore a whole mesh that they start in contact with.
func test_a_blade_on_the_floor_of_a_level_mesh_still_meets_its_wall():
	var fighter = build.boxer()
	var ground = Transform3D(Basis(), Vector3(0, -0.04, -2.5))
	var wall = Transform3D(Basis(), Vector3(0.3, 0, -2))
	var level = ConcavePolygonShape3D.new()
	level.set_faces(
		ground * Shapes.sheet(4, PlaneMesh.FACE_Y).get_faces() + wall * Shapes.sheet(4).get_faces()
	)
	build.scenery("Level", Vector3.ZERO, level)
	build.dummy("Exposed", Vector3(0, 0.1, -1.5))
	build.dummy("Sheltered", Vector3(0, 0.1, -3))
	await thrust(fighter)
	check_hits(fighter, ["Level", "Exposed"])
