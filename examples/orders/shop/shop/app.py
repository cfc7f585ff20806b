"""Importing a module adds its routes."""

from shop import customers, invoices, orders
from shop.web import router

__all__ = ["customers", "invoices", "orders", "router"]
