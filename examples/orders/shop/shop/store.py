"""One database holds the rows of every organization."""

import sqlite3

SCHEMA = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, organization_id INTEGER, item TEXT, cents INTEGER);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, organization_id INTEGER, cents INTEGER);
CREATE TABLE customers (id INTEGER PRIMARY KEY, organization_id INTEGER, email TEXT);
"""


class Store:
    def __init__(self, path=":memory:"):
        self.connection = sqlite3.connect(path)
        self.connection.row_factory = sqlite3.Row
        self.connection.executescript(SCHEMA)

    def all(self, sql, *values):
        return [dict(row) for row in self.connection.execute(sql, values)]

    def one(self, sql, *values):
        return next(iter(self.all(sql, *values)), None)
