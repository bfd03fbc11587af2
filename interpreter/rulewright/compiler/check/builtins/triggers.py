"""Built-ins for triggers and rules that last a while."""
