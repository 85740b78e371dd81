//! What the pages of the two memory games share.
