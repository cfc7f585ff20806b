import unittest

from shop.app import router
from shop.store import Store
from shop.web import User

USER = User("buyer", organization_id=1)


class Api(unittest.TestCase):
    def setUp(self):
        self.db = Store()
        self.addCleanup(self.db.connection.close)
        self.db.all("INSERT INTO orders VALUES (1, 1, 'desk', 900), (2, 2, 'lamp', 300)")
        self.db.all("INSERT INTO invoices VALUES (1, 1, 900)")

    def test_a_stranger_is_refused(self):
        self.assertEqual(router.handle(self.db, None, "/api/orders"), (401, None))

    def test_orders_are_listed(self):
        _, orders = router.handle(self.db, USER, "/api/orders")
        self.assertEqual([order["item"] for order in orders], ["desk"])

    def test_an_invoice_is_found(self):
        self.assertEqual(router.handle(self.db, USER, "/api/invoices/1")[1]["cents"], 900)
