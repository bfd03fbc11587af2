"""What can go wrong, as data: places in an author's file, diagnostics and the two exceptions."""
