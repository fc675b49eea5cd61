//! Counts the results of tests.

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            passed: a.passed + b.passed,
            failed: a.failed + b.failed,
            skipped: a.skipped + b.skipped,
        })
    }
}

impl Tally {
    pub const PASSED: Self = Self { passed: 1, failed: 0, skipped: 0 };
    pub const FAILED: Self = Self { passed: 0, failed: 1, skipped: 0 };
    pub const SKIPPED: Self = Self { passed: 0, failed: 0, skipped: 1 };

    /// Adds up each line that starts with `prefix` and has counts such as `3 passed`.
    pub fn read(output: &str, prefix: &str) -> Option<Self> {
        let tally = |line: &str| {
            let words: Vec<_> = line.split([' ', ',', ';']).collect();
            let count = |names: &[&str]| {
                words
                    .array_windows()
                    .find(|[_, name]| names.contains(name))
                    .and_then(|[number, _]| number.parse().ok())
                    .unwrap_or(0)
            };
            Self {
                passed: count(&["passed"]),
                failed: count(&["failed"]),
                skipped: count(&["skipped", "ignored"]),
            }
        };
        let tallies: Vec<_> =
            output.lines().filter(|line| line.starts_with(prefix)).map(tally).collect();
        (!tallies.is_empty()).then(|| tallies.into_iter().sum())
    }

    /// With a failure counted for a run that went wrong outside any test.
    pub fn or_failed(self, clean: bool) -> Self {
        Self { failed: self.failed.max((!clean).into()), ..self }
    }
}
