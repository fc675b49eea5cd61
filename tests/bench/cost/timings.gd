extends RefCounted
## The microseconds that each tick of one method took, round by round.

var rounds: Array[PackedInt64Array] = []
## In the last round.
var hits := 0


## A row's figures, all but `hits` divided by the number of `units` of work in a round.
##
## `baseline` is the time with no detection and `cost` the time on top of that, both from each
## tick's fastest round. `noise` is half the gap between the costs from odd and from even rounds.
## `median_cost` compares whole rounds: it is noisier, but keeps work that moves between ticks.
func compare(baseline: RefCounted, units: float) -> Dictionary:
	var figures := {
		cost = (total() - baseline.total()) / units,
		baseline = baseline.total() / units,
	}
	if rounds.size() > 1:
		var even: int = total(0, 2) - baseline.total(0, 2)
		var odd: int = total(1, 2) - baseline.total(1, 2)
		figures.noise = absi(even - odd) / 2.0 / units
	var extras := PackedInt64Array()
	for index in rounds.size():
		extras.append(total(index, rounds.size()) - baseline.total(index, rounds.size()))
	extras.sort()
	figures.median_cost = extras[extras.size() >> 1] / units
	figures.hits = hits
	figures.rounds = rounds.size()
	return figures


## Each tick's least time, among every `stride`th round from `first`.
func fastest(first := 0, stride := 1) -> PackedInt64Array:
	var least := rounds[first].duplicate()
	for index in range(first + stride, rounds.size(), stride):
		for tick in least.size():
			least[tick] = mini(least[tick], rounds[index][tick])
	return least


func total(first := 0, stride := 1) -> int:
	var sum := 0
	for time in fastest(first, stride):
		sum += time
	return sum
