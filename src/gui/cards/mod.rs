//! Card Table in the window.
