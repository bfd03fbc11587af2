"""The builders of boards. Each shape fills a draft, which gives a topology and a layout."""
