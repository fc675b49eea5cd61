extends RandomNumberGenerator
## Without `self.`, a call would reach the global generator, which has another seed.


func chance(share: float) -> bool:
	return between(0.0, 1.0) < share


## Null from an empty list.
func pick(list: Array) -> Variant:
	return null if list.is_empty() else list[self.randi_range(0, list.size() - 1)]


func between(low: float, high: float) -> float:
	return self.randf_range(low, high)


func vector(reach: float) -> Vector3:
	return Vector3(between(-reach, reach), between(-reach, reach), between(-reach, reach))


## A place in the thick of the brawl.
func spot() -> Vector3:
	return vector(1.8) * Vector3(1, 0.1, 1)
