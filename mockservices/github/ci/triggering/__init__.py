"""From what happens in the world to the events that workflows listen for."""
