"""From an author's files to a document whose every word remembers where it stood."""
