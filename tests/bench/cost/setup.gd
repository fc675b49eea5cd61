extends RefCounted
## One scene's settings. The defaults are those of the crowd.

enum Ground { BOX, HEIGHTMAP, MESH }

var scene := ""
var rounds := 8
var characters := 144
var ground := Ground.BOX
## Shoulder to shoulder, not in pairs that stand apart.
var dense := false
## Every body moves in every tick.
var moving := false
## Detection sees only the other team's layer, not every layer.
var masked := false
var idle_mode := false
var tree := false
## Otherwise only the bones that carry the blade are animated, which keeps the baseline small.
var whole_body := false
var resting := false
var hurtboxes := 0
var windows := 1
var effects := false
## A script hears of each hit, as it always does with the alternatives.
var listened := false
var with_floor := false
