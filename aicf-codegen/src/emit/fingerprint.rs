/// A hash of the files in `root` that generated code can depend on. It ignores how lines end.
fn fingerprint(root: &std::path::Path, template: Option<&str>) -> std::io::Result<u64> {
    let unread = ["accepted.yaml", "decisions", "eval-results", "evals", "scenarios"];
    let mut files: std::vec::Vec<_> = template.into_iter().map(str::to_owned).collect();
    let mut folders = std::vec![std::string::String::new()];
    let mut visited = std::collections::HashSet::new();
    while let Some(folder) = folders.pop() {
        // Links can lead in a circle.
        if !visited.insert(root.join(&folder).canonicalize()?) {
            continue;
        }
        let entries = std::fs::read_dir(root.join(&folder))?;
        let names = entries.map(|entry| entry.map(|entry| entry.file_name().to_string_lossy().into_owned()));
        for name in names.collect::<std::io::Result<std::collections::BTreeSet<_>>>()? {
            let path = std::format!("{folder}{name}");
            let is_skipped = name.starts_with('.') || ["_private", "node_modules", "target"].contains(&&*name);
            let is_data = [".yaml", ".yml", ".json"].iter().any(|ending| name.to_lowercase().ends_with(ending));
            match root.join(&path).is_dir() {
                _ if unread.contains(&&*path) => {}
                true if !is_skipped => folders.push(path + "/"),
                false if is_data && !name.starts_with("._") && !name.starts_with(".#") => files.push(path),
                _ => {}
            }
        }
    }
    // FNV-1a, since the hashers of `std` may change between releases of Rust.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for path in files {
        let contents = std::fs::read(root.join(&path))?;
        for byte in path.bytes().chain([0]).chain(contents).chain([0]).filter(|byte| *byte != b'\r') {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    Ok(hash)
}
