//! What an ELF executable says about itself.

use std::fs::File;
use std::path::{Path, PathBuf};

use elf::ElfStream;
use elf::abi::{DT_NEEDED, DT_PREINIT_ARRAY, DT_RPATH, DT_RUNPATH, PT_LOAD};
use elf::endian::AnyEndian;

#[derive(Default)]
pub struct Executable {
    /// The size of its code and global data once loaded, in bytes.
    pub static_memory: u64,
    /// The names of the shared libraries that it needs.
    pub libraries: Vec<String>,
    /// The folders in which it asks for them to be looked for.
    pub library_folders: Vec<PathBuf>,
    /// The functions and variables that it takes from them.
    pub imports: Vec<String>,
    /// Whether code of its own runs before, or behind the back of, the libraries' initialisers.
    pub runs_before_libraries: bool,
}

fn open(path: &Path) -> Option<ElfStream<AnyEndian, File>> {
    ElfStream::open_stream(File::open(path).ok()?).ok()
}

impl Executable {
    /// Reads the file, or gives `None` if it is not in the ELF format.
    pub fn read(path: &Path) -> Option<Self> {
        let mut elf = open(path)?;
        let loaded = elf.segments().iter().filter(|segment| segment.p_type == PT_LOAD);
        let static_memory = loaded.fold(0, |sum, segment| segment.p_memsz.saturating_add(sum));
        // Go reads its arguments and its environment by itself.
        let is_go = elf.section_header_by_name(".go.buildinfo").ok()?.is_some();
        let entries: Vec<_> = elf.dynamic().ok()?.into_iter().flatten().collect();
        let Some((symbols, names)) = elf.dynamic_symbol_table().ok()? else {
            return Some(Self { static_memory, ..Self::default() });
        };
        let name = |offset: u64| names.get(offset as usize).unwrap_or_default().to_owned();
        let tagged = |tags: &[i64]| -> Vec<String> {
            let wanted = entries.iter().filter(|entry| tags.contains(&entry.d_tag));
            wanted.map(|entry| name(entry.d_val())).collect()
        };
        let origin = path.canonicalize().ok()?.parent()?.to_string_lossy().into_owned();
        let search_path = tagged(&[DT_RPATH, DT_RUNPATH]).join(":");
        let search_path = search_path.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin);
        let imported = symbols.iter().filter(|symbol| symbol.is_undefined());
        Some(Self {
            static_memory,
            libraries: tagged(&[DT_NEEDED]),
            library_folders: search_path.split_terminator(':').map(Into::into).collect(),
            imports: imported.map(|symbol| name(symbol.st_name.into())).collect(),
            runs_before_libraries: is_go
                || entries.iter().any(|entry| entry.d_tag == DT_PREINIT_ARRAY),
        })
    }

    /// Reads the instructions of the executable at `path`.
    pub fn machine_code(path: &Path) -> Option<Vec<u8>> {
        let mut elf = open(path)?;
        let section = *elf.section_header_by_name(".text").ok()??;
        Some(elf.section_data(&section).ok()?.0.to_vec())
    }
}
