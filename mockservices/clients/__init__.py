"""What a client is given: variables and config files."""
