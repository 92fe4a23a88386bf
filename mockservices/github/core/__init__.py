"""The rules of GitHub, each once. Nothing here knows HTTP or GraphQL.

A function named `read...` or `listed...` is for what a client asked to see: it checks access, and notes the read. With
`count_only` the client gets only the length of the list, which is no read. Other look-ups, such as `find` and `of_...`,
are for the core's own use and for what is shown in passing, and note nothing.
"""
