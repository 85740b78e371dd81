//! Each platform's own place for an application's files.

use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

const NAME: &str = "facedown";

/// `None` for a user with no home. The folder may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join(NAME))
}

/// `None` for a user with no home. The folder may not exist yet.
pub fn config_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.config_dir().join(NAME))
}
