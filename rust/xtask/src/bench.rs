pub fn run(_: &[&str]) -> crate::Result {
    Ok(())
}
