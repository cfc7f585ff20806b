from shop.web import router


@router.get("/api/invoices/:id")
def get_invoice(db, request):
    return db.one("SELECT * FROM invoices WHERE id = ?", request.params["id"])
