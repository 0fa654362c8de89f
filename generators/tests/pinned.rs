//! A released case ID of a description makes the same input in every later release.
//!
//! `pinned/hashes.txt` has a line for each description in `pinned/` and each profile that fits it.
//! A new profile adds lines. No line ever changes or goes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use casesmith_checkers::spec::Description;
use casesmith_generators::spec::{Constants, Generator, PROFILES};

const SIZES_AND_SEEDS: [(u32, u64); 5] = [(1, 1), (3, 2), (6, 3), (20, 2_000_000_011), (150, 5)];

/// One FNV-1a hash of a profile's inputs at several sizes.
fn hash_of(generator: &Generator, profile: usize) -> u64 {
    let inputs = SIZES_AND_SEEDS.into_iter().flat_map(|(size, seed)| {
        let size = size.clamp(*generator.sizes.start(), *generator.sizes.end());
        generator.generate(profile, size, seed, &Constants::default()).unwrap()
    });
    inputs.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn every_profile_makes_the_inputs_that_it_was_released_with() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pinned");
    let (mut made, mut used) = (BTreeSet::new(), BTreeSet::new());
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "spec")) {
        let name = path.file_stem().unwrap().display();
        let text = fs::read_to_string(&path).unwrap();
        let description = Description::parse(&text, &[])
            .unwrap_or_else(|error| panic!("{}", error.render(&name.to_string(), &text)));
        let generator = Generator::new(description.wanted, &description.hints);
        for &profile in &generator.profiles {
            let hash = hash_of(&generator, profile);
            made.insert(format!("{name} {} {hash:016x}", PROFILES[profile].name));
            used.insert(profile);
        }
    }
    let unused = (0..PROFILES.len()).find(|profile| !used.contains(profile));
    assert_eq!(unused.map(|profile| PROFILES[profile].name), None, "no description pins this");

    let pinned = fs::read_to_string(folder.join("hashes.txt")).unwrap();
    let pinned = BTreeSet::from_iter(pinned.lines().map(String::from));
    assert_eq!(Vec::from_iter(pinned.difference(&made)), [""; 0], "these cases have changed");
    let added = String::from_iter(made.difference(&pinned).map(|line| format!("{line}\n")));
    assert!(added.is_empty(), "add these to hashes.txt:\n{added}");
}
