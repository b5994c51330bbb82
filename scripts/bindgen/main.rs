//! `bindgen MODULE FOLDER [--keep-names]` writes a compiled module's bindings, as `wasm-bindgen --target web` does.
//! That program takes several times as long to compile, for a test server that is not needed here.

use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, options @ ..] = &arguments[..] else { return Err("name a module and a folder".into()) };
    let strips_names = options.is_empty();
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .out_name("edgewise")
        .remove_name_section(strips_names)
        .remove_producers_section(true)
        .generate_output()?;
    output.emit(folder)?;

    // Atomic instructions work on plain memory too, so one compilation also serves pages that cannot have threads.
    let module = output.wasm_mut();
    module.memories.iter_mut().for_each(|memory| (memory.shared, memory.maximum) = (false, None));
    module.emit_wasm_file(Path::new(folder).join("single.wasm"))?;
    Ok(())
}
