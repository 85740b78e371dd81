//! Words for hints, lessons and reviews.
