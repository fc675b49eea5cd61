extends RefCounted
## A list of scenarios. Unless a row says otherwise, the window spans 0.3 to 0.6 s of a 1 s attack,
## and its action comes at 0.39 s, while the window is open.

const Graphs = preload("res://kit/graphs.gd")
const Scenario = preload("res://cases/timing/scenarios/scenario.gd")

## The ways in which a swing ends.
const WHOLE = false
const CUT = true
## The clip ran out as it was asked to, but short of the window's end.
const EITHER = null

const TWO_MS = Vector2(0.304, 0.306)
const EARLY = Vector2(0.02, 0.08)
const LATE = Vector2(0.9, 0.95)
const LONG = Vector2(0.3, 0.95)
const LAST_5_MS = Vector2(0.995, 1)
const WHOLE_CLIP = Vector2(0, 1)

## Maps each title to properties of scenario.gd.
var rows = {}
## The rig of the rows that are added next.
var rig


func add(title, swings, properties = {}):
	var rig_name = Scenario.Rig.find_key(rig).to_lower()
	rows["%s: %s" % [rig_name, title]] = properties.merged({"rig": rig, "swings": swings})


## An action that sets a parameter of the tree.
static func setting(parameter, value):
	return func(it): it.set_parameter(parameter, value)
