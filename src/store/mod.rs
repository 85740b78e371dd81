//! Saves, records and settings.
