//! Profiles and shrinking passes for the snake game.
