"""Reports for people: in a terminal, or as one page."""
