"""The browser table: a small server, and a page that only draws what it is sent."""
