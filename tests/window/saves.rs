//! Games that outlast the process.

use crate::harness::Test;

pub const TESTS: &[Test] = tests![];
