"""Routes, and the check that a caller is signed in."""

import re
from dataclasses import dataclass


@dataclass
class User:
    name: str
    organization_id: int


@dataclass
class Request:
    user: User
    params: dict


class Router:
    def __init__(self):
        self.routes = {}

    def get(self, path):
        pattern = re.sub(r":(\w+)", r"(?P<\1>[^/]+)", path)
        return lambda handler: self.routes.setdefault(pattern, handler)

    def handle(self, db, user, path):
        """The status and body of the reply. A handler's None is a 404."""
        if user is None:
            return 401, None
        for pattern, handler in self.routes.items():
            if found := re.fullmatch(pattern, path):
                body = handler(db, Request(user, found.groupdict()))
                return (404, None) if body is None else (200, body)
        return 404, None


router = Router()
