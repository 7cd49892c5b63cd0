"""The reader's language, and the catalogues that hold each one. See docs/languages.md."""
