"""The language server: `rulelang.analysis.symbols` and the compiler's diagnostics, in the editors' protocol."""
