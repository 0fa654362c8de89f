//! Wall-following on a cube.
