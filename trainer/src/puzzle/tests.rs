//! Problems against brute force.
