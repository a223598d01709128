"""Writing edits into a filing's documents, in the filer's own style, and changing no other byte."""
