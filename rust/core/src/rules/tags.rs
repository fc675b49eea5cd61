//! Dotted tags, such as `damage.physical.slashing`.

/// Whether `tag` is `query` or lies under it, by whole segments, whatever the case and spacing.
pub fn matches(tag: &str, query: &str) -> bool {
    let mut own = segments(tag);
    segments(query).next().is_some()
        && segments(query)
            .all(|wanted| own.next().is_some_and(|segment| same_name(segment, wanted)))
}

pub fn any_match(tags: &[String], queries: &[String]) -> bool {
    queries.iter().any(|query| tags.iter().any(|tag| matches(tag, query)))
}

pub fn same(a: &str, b: &str) -> bool {
    matches(a, b) && matches(b, a)
}

/// `tags`, then those of `more` that are new.
pub fn merged(tags: &[String], more: &[String]) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for tag in tags.iter().chain(more) {
        if segments(tag).next().is_some() && !all.iter().any(|known| same(known, tag)) {
            all.push(tag.clone());
        }
    }
    all
}

/// Whether two names that a person typed are the same but for case and surrounding spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    let folded = |name| str::chars(name).flat_map(char::to_lowercase);
    a == b || folded(a.trim()).eq(folded(b.trim()))
}

fn segments(tag: &str) -> impl Iterator<Item = &str> {
    tag.split('.').map(str::trim).filter(|segment| !segment.is_empty())
}
