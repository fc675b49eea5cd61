extends "res://kit/dummy.gd"
## A character that answers each blow. It has take_damage() too, to show which one was called.

var infos: Array[MeleeDamageInfo] = []
var result_tags := PackedStringArray()
var share_taken := 1.0
var vitals := {"health": 100.0}


func handle_incoming_damage(info: MeleeDamageInfo) -> MeleeDamageResult:
	infos.append(info)
	var result := MeleeDamageResult.new()
	result.damage_applied = info.damage * share_taken
	vitals.health -= result.damage_applied
	for vital: String in info.additional_vital_damage:
		if vital in vitals:
			vitals[vital] -= info.additional_vital_damage[vital]
			result.vitals_applied[vital] = info.additional_vital_damage[vital]
	result.fatal = vitals.health <= 0.0
	result.result_tags = result_tags
	return result


## The damage of each blow that it answered.
func blows() -> Array:
	return infos.map(func(info: MeleeDamageInfo) -> float: return info.damage)
