//! Shrinking passes for contest input of unknown format.
