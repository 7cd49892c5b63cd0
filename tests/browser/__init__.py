"""A package, so that its one browser closes before any other test runs."""
