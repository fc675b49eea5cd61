class_name TestHurtboxComponent
extends Area3D
## An area that only its class name marks as a hurtbox.
