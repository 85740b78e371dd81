//! Tests of the solver commands.
