//! Card Table in the window.

use crate::harness::Test;

pub const TESTS: &[Test] = tests![];
