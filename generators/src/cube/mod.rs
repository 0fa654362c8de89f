//! Profiles and shrinking passes for the cube.
