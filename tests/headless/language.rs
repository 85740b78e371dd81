//! Tests of the language commands.
