"""What the seed's responders have done so far."""

from mockservices.kernel.state import ALL, Entity, entity


@entity("responses", bookkeeping=ALL)
class Responses(Entity):
    id: int = 0
    given: tuple[int, ...] = ()  # the position of a responder in the seed, once for each time that it has acted
    in_a_row: int = 0  # how often people have set responders off since the agent's last write
