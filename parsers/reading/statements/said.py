"""What every reader of statements gives."""

from collections.abc import Iterator

from parsers.reading.tokens import Token
from pbp.model.action import Action

# Each action, with the token whose subject makes it.
Said = Iterator[tuple[Action, Token]]
