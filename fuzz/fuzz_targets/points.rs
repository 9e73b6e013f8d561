//! Any bytes are a file of valid points, CSV or `.npy`, or are refused.

#![no_main]

use conejet::cli::points::{LayoutArgs, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    for sigma in [None, Some(0.1)] {
        let Ok(mut reader) = Reader::open(file.path(), 2, [sigma, None], LayoutArgs::default()) else {
            continue;
        };
        while let Ok(Some(batch)) = reader.next_batch(3) {
            assert_eq!(batch.y.len(), 2 * batch.sigma.len());
            assert!(batch.y.iter().all(|y| y.is_finite()) && batch.sigma.iter().all(|&sigma| sigma > 0.0));
        }
    }
});
