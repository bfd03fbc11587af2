"""Boards: every site's name and place, and how the sites are joined."""
