//! Animal Pairs in the window.
