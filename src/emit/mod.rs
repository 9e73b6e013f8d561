//! Stage 6: programs and formulas written out as crates and documents.
