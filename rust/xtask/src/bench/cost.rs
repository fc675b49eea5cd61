use crate::godot::Project;
pub fn run(_: &[Project], _: &[String]) -> crate::Result {
    Ok(())
}
