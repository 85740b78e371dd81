//! Tests of the records commands.
