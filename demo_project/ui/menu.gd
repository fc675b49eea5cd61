class_name Menu
extends CanvasLayer
## Opens on Escape or Start. It pauses the game, unless that is shared with other machines.

signal comparison_chosen
signal sweeps_toggled(shown: bool)

@export var session: Session

var _focus_before: Control

@onready var _panel: Control = %Panel
@onready var _address: LineEdit = %Address
@onready var _port: SpinBox = %Port
@onready var _open_to_network: CheckButton = %OpenToNetwork
@onready var _status: Label = %Status


func _ready() -> void:
	_address.text = Session.THIS_MACHINE
	_port.value = Session.DEFAULT_PORT
	session.status_changed.connect(_status.set_text)
	(%Resume as Button).pressed.connect(close)
	(%Alone as Button).pressed.connect(session.leave)
	(%Comparison as Button).pressed.connect(comparison_chosen.emit)
	(%Sweeps as Button).toggled.connect(sweeps_toggled.emit)
	(%Host as Button).pressed.connect(_on_host_pressed)
	(%Join as Button).pressed.connect(_on_join_pressed)
	(%Quit as Button).pressed.connect(get_tree().quit)


func _unhandled_input(event: InputEvent) -> void:
	if (
		_panel.visible
		and (event.is_action_pressed(&"menu") or event.is_action_pressed(&"ui_cancel"))
	):
		close()
	elif event.is_action_pressed(&"menu"):
		open()


func open() -> void:
	_focus_before = get_viewport().gui_get_focus_owner()
	_panel.show()
	(%Resume as Button).grab_focus()
	get_tree().paused = not session.is_online()


func close() -> void:
	_panel.hide()
	get_tree().paused = false
	if is_instance_valid(_focus_before) and _focus_before.is_inside_tree():
		_focus_before.grab_focus()


func _on_host_pressed() -> void:
	session.host(int(_port.value), _open_to_network.button_pressed)


func _on_join_pressed() -> void:
	session.join(_address.text.strip_edges(), int(_port.value))
