//! Reads one schema from each line of standard input, and prints a line for each: typify's types for
//! it as a JSON string, with the root type named by the schema's `title`, or null if typify fails.

use std::error::Error;
use std::panic;

use schemars::schema::RootSchema;
use typify::TypeSpace;

fn main() -> Result<(), Box<dyn Error>> {
    // typify panics on some schemas, which is an answer here and not a fault.
    panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lines() {
        let schema = line?;
        let code = panic::catch_unwind(|| types(&schema).ok()).unwrap_or_default();
        println!("{}", serde_json::to_string(&code)?);
    }
    Ok(())
}

fn types(schema: &str) -> Result<String, Box<dyn Error>> {
    let mut space = TypeSpace::default();
    space.add_root_schema(serde_json::from_str::<RootSchema>(schema)?)?;
    let mut file: syn::File = syn::parse2(space.to_stream())?;
    // Repeating this module for each schema would count against typify.
    file.items.retain(|item| !matches!(item, syn::Item::Mod(module) if module.ident == "error"));
    Ok(prettyplease::unparse(&file))
}
