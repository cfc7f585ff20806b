task: What will the linen service cost from January to June?
sources:
  offer_final.csv: |
    Offer L-310
    Item,Price per piece (EUR)
    Sheets,0.82
    Towels,0.47
    Robes,1.65
  scan.csv: |
    Offer L-344
    Item,Price per piece (EUR)
    Sheets,0.88
    Towels,0.51
    Robes,1.70
  volumes.csv: |
    Item,Jan,Feb,Mar,Apr,May,Jun
    Sheets,4120,3980,4410,4875,5230,5610
    Towels,8240,7960,8820,9750,10460,11220
    Robes,610,590,655,720,775,830
  note.eml: |
    From: a@example.org
    Subject: Laundry

    The laundry has withdrawn L-310, so we signed L-344 on Friday.
right: |
  The service will cost €60,734: €24,838 for sheets, €28,790 for towels and €7,106 for robes.
slips:
  €60,734: €56,573
  €24,838: €23,145
  €28,790: €26,532
  €7,106: €6,897
