"""Events on secrets, variables and environments."""
