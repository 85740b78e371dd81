//! Why the file could not be read or written.

use std::io;

use rusqlite::ErrorCode;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Denied,
    Damaged,
    /// It is no store of ours, or no longer looks like one.
    Foreign,
    Newer,
    Full,
    Busy,
    /// A mistake of ours, unless a check of the file shows otherwise.
    Bug(String),
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged,
            Some(DiskFull | SystemIoFailure | OutOfMemory | TooBig) => Self::Full,
            Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => Self::Busy,
            Some(PermissionDenied | ReadOnly | CannotOpen) => Self::Denied,
            _ => Self::Bug(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::Full,
            _ => Self::Denied,
        }
    }
}
