"""REST's JSON for each resource. A shape takes a `Context` and a row, and needs no request."""
