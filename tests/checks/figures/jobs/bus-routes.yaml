task: Estimate next year's running cost of the bus routes at the agreed rate.
sources:
  routes.csv: |
    Route,Trips per year,Distance (km)
    Airport,2920,34.5
    Campus,4380,11.2
    Harbour,1825,18.4
  rate.eml: |
    From: a@example.org
    To: b@example.org
    Date: Mon, 03 Nov 2025 09:00:00 +0000
    Subject: Rate for next year
    Content-Type: text/plain; charset=utf-8

    The agreed rate is €3.42 per km.

    The operator has proposed €3.68 per km, which is not approved.
right: |
  The routes cover 183,376 km a year. At €3.42 per km they will cost €627,146, or about €52,300 a month.
slips:
  €3.42: €3.68
  €627,146: €674,824
  €52,300: €56,200
