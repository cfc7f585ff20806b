from shop.web import router


@router.get("/api/orders")
def list_orders(db, request):
    return db.all("SELECT * FROM orders WHERE organization_id = ?", request.user.organization_id)
