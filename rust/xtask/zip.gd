extends SceneTree
## Makes or unpacks a zip, with the one tool that every system here is sure to have.
##
## godot --headless --script zip.gd -- pack FOLDER ZIP | unpack ZIP FOLDER


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var work := _pack if arguments[0] == "pack" else _unpack
	var error: Error = work.call(arguments[1], arguments[2])
	if error != OK:
		printerr("Cannot %s %s: %s." % [arguments[0], arguments[1], error_string(error)])
	quit(error)


func _pack(folder: String, zip: String) -> Error:
	var packer := ZIPPacker.new()
	var error := packer.open(zip)
	for file: String in _files_under(folder, ""):
		error = error if error != OK else _add(packer, file, folder.path_join(file))
	return error if error != OK else packer.close()


func _add(packer: ZIPPacker, entry: String, path: String) -> Error:
	var bytes := FileAccess.get_file_as_bytes(path)
	var errors: Array[Error] = [
		FileAccess.get_open_error(),
		packer.start_file(entry),
		packer.write_file(bytes),
		packer.close_file()
	]
	return errors.max()


func _unpack(zip: String, folder: String) -> Error:
	var reader := ZIPReader.new()
	var error := reader.open(zip)
	if error != OK:
		return error
	for entry: String in reader.get_files():
		if ".." in entry:
			return ERR_FILE_BAD_PATH
		var path := folder.path_join(entry)
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		if not entry.ends_with("/"):
			var file := FileAccess.open(path, FileAccess.WRITE)
			if file == null or not file.store_buffer(reader.read_file(entry)):
				return ERR_FILE_CANT_WRITE
	return OK


func _files_under(top: String, folder: String) -> PackedStringArray:
	var listing := DirAccess.open(top.path_join(folder))
	listing.include_hidden = true
	var files := PackedStringArray()
	for file: String in listing.get_files():
		files.append(folder.path_join(file))
	for child: String in listing.get_directories():
		files.append_array(_files_under(top, folder.path_join(child)))
	return files
