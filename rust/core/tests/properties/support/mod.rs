pub mod bench;
pub mod oracle;
pub mod random;
pub mod scenario;
pub mod solids;
