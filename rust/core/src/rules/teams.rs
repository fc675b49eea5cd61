/// A team's number. Negative is no team.
pub type Team = i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attitude {
    Friendly,
    Neutral,
    Hostile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TeamFilter {
    #[default]
    None,
    EnemiesOnly,
    FriendliesOnly,
    NeutralOnly,
}

impl Attitude {
    /// How an attacker on team `own`, who leaves the `excluded` teams alone, regards team `other`.
    pub fn between(own: Team, excluded: &[Team], other: Team) -> Self {
        match other {
            ..0 => Self::Neutral,
            _ if other == own => Self::Friendly,
            _ if excluded.contains(&other) => Self::Neutral,
            _ => Self::Hostile,
        }
    }
}

impl TeamFilter {
    pub fn allows(self, attitude: Attitude) -> bool {
        match self {
            Self::None => true,
            Self::EnemiesOnly => attitude != Attitude::Friendly,
            Self::FriendliesOnly => attitude == Attitude::Friendly,
            Self::NeutralOnly => attitude == Attitude::Neutral,
        }
    }
}
