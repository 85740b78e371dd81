//! What Animal Pairs and Card Table share.
