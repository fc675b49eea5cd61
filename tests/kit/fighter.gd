extends CharacterBody3D
## A character with a sword, centred on its origin and facing -Z.
##
## Fighter
##   Shape
##   Hand         turns about the fighter's middle
##     Weapon
##       Blade    5 cm in radius, from 0.5 m to 1.5 m ahead of the hand
##   Trace

const Recorder := preload("res://kit/recorder.gd")
const Shapes := preload("res://kit/shapes.gd")

const HILT := Vector3(0, 0, -0.5)
const TIP := Vector3(0, 0, -1.5)

var hand: Node3D
var weapon: Node3D
var blade: MeleeSocket
var trace: MeleeTrace
var events: Recorder


static func new_blade(blade_name := "Blade") -> MeleeSocket:
	var socket := MeleeSocket.new()
	socket.name = blade_name
	socket.position = HILT
	socket.end_offset = TIP - HILT
	return socket


## Kept out of _init, so that a packed fighter does not get its children twice.
func assemble() -> void:
	Shapes.attach(self, Shapes.capsule(0.2, 1.8))
	hand = _add_hand()
	weapon = Node3D.new()
	weapon.name = "Weapon"
	hand.add_child(weapon)
	blade = new_blade()
	weapon.add_child(blade)
	trace = MeleeTrace.new()
	trace.name = "Trace"
	add_child(trace)
	events = Recorder.new(trace)


## Points the blade along a bearing: 0 is ahead, and positive is left.
func aim(degrees: float) -> void:
	hand.rotation_degrees.y = degrees


## Adds a window with the given properties. With no `animation`, open() and close() drive it.
func add_window(properties: Dictionary = {}) -> MeleeTraceWindow:
	var window := MeleeTraceWindow.new()
	window.name = "Window"
	for property: String in properties:
		assert(property in window, "MeleeTraceWindow has no " + property)
		window.set(property, properties[property])
	trace.add_child(window, true)
	return window


func _add_hand() -> Node3D:
	var pivot := Node3D.new()
	pivot.name = "Hand"
	add_child(pivot)
	return pivot
