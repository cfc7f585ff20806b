task: How much did we collect in card payments?
sources:
  payments.csv: |
    payment_id,status,amount_cents,currency
    p1,succeeded,1249900,USD
    p2,succeeded,384550,USD
    p3,failed,99900,USD
    p4,succeeded,762025,USD
right: |
  We collected $23,964.75 in card payments.
slips:
  $23,964.75: $2,396,475.00
