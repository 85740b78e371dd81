//! Tests of the formats commands.
