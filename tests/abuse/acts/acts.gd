extends RefCounted
## A family of things that a game may do at any moment. An act that finds nothing to act on does
## nothing.

const Armoury := preload("../armoury.gd")
const Dice := preload("../dice.gd")
const Stage := preload("../stage.gd")

var stage: Stage
var dice: Dice


func _init(shared: Stage) -> void:
	stage = shared
	dice = shared.dice


## Each act, and how often it is drawn.
func weights() -> Dictionary[Callable, int]:
	return {}


## Lets time run as usual again, and finishes what was left for later.
func stop() -> void:
	pass


## Sets one of `choices` on a node of this class. It maps properties to lists of values.
func edit(type: String, choices: Dictionary) -> Object:
	return edit_object(stage.any(type), choices)


func edit_object(object: Object, choices: Dictionary) -> Object:
	if object != null:
		var property: String = dice.pick(choices.keys())
		assert(property in object, "%s has no %s" % [object.get_class(), property])
		object.set(property, dice.pick(choices[property]))
	return object
