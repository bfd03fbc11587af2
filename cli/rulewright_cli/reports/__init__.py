"""What the commands that write rulebooks and reports share."""
