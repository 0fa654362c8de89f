//! Whether an output matches an answer, and if not, where.
