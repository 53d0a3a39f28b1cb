//! Tests that need the sandbox or a real CLI.
