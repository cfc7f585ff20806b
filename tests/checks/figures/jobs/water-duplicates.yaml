task: Report the water billed in May. The export repeats some invoices; count each once.
sources:
  billing.csv: |
    Invoice,District,Volume (m3),Amount (EUR)
    W-5001,North,1840,3496.00
    W-5002,South,2215,4208.50
    W-5003,North,960,1824.00
    W-5002,South,2215,4208.50
    W-5004,East,1475,2802.50
    W-5005,South,730,1387.00
right: |
  We billed €13,718 for 7,220 m³ of water, an average of €1.90 per cubic metre.
slips:
  13,718: 17,927
  7,220: 9,435
