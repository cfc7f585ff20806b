from shop.web import router


@router.get("/api/customers/:id")
def get_customer(db, request):
    return db.one("SELECT * FROM customers WHERE id = ?", request.params["id"])
