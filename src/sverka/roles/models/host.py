"""The agent that runs sverka plays the roles, one command at a time."""

from sverka.roles.models.model import Model, Reply, Request, Turn
from sverka.roles.role import Abilities

# A model can make several calls in a step, and a host agent makes one in a command.
CALLS_PER_STEP = 3


class Waiting(Exception):
    """A role waits for the host agent."""


class Host(Model):
    """Holds at most one move: the reply that the host agent gives for the role with id `play`."""

    name = "host"
    destination = "the agent that runs sverka, and so to that agent's provider"
    parallel = 10_000
    metered = False

    def __init__(self, play: str = "", move: Reply | None = None) -> None:
        self.play = play
        self.move = move
        self.waiting: dict[str, Request] = {}
        self.moved = False

    def has_move(self, request: Request) -> bool:
        return self.move is not None and request.id == self.play and not self.moved

    def await_move(self, request: Request) -> None:
        if not self.has_move(request):
            self.waiting[request.id] = request
            raise Waiting

    async def reply(self, request: Request) -> Reply:
        assert self.move is not None
        self.moved = True
        return self.move

    async def abilities(self) -> Abilities:
        return Abilities(context_tokens=200_000, images=True)

    @property
    def response(self) -> Turn | None:
        """What came of the move, if the role goes on."""
        request = self.waiting.get(self.play)
        return request.turns[-1] if request and self.moved else None
