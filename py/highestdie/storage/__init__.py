"""The store, the library of records, undo, merging and backing up."""
