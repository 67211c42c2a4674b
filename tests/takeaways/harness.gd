# Answers an exercise, in Godot 3, with the GDScript of a lesson, which is put after this.
extends SceneTree


func _initialize():
	var function = OS.get_environment("TAKEAWAY")
	var is_spatial = OS.get_environment("IS_SPATIAL") == "true"
	var line = read_line()
	while line != "":
		var arguments = []
		for value in parse_json(line).values():
			arguments.append(decode(value, is_spatial))
		# A flat face is laid in the plane z = 0, whose normal comes last.
		if function == "is_inside":
			arguments.append(Vector3(0, 0, 1))
		print(to_json({"answer": encode(callv(function, arguments))}))
		line = read_line()
	quit()


# Godot 3 cannot read its standard input itself.
func read_line():
	var lines = []
	OS.execute("sh", ["-c", "sed -u q"], true, lines)
	return lines[0].strip_edges()


func decode(value, is_spatial):
	if not value is Array:
		return value
	if value[0] is Array:
		var points = []
		for item in value:
			points.append(decode(item, is_spatial))
		return points
	if is_spatial:
		return Vector3(value[0], value[1], value[2] if value.size() == 3 else 0)
	return Vector2(value[0], value[1])


func encode(value):
	if value is Vector2:
		return [value.x, value.y]
	if not value is Array:
		return value
	var items = []
	for item in value:
		items.append(encode(item))
	return items
