"""What `research` and `write` share: a manuscript becomes a document with its ties."""
