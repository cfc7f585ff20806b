# Model-written and model-labelled notes: a right one, and the slips that make it wrong.
average-of-rates:
  task: What was the overall defect rate?
  sources:
    qc.csv: |
      Line,Units,Defects,Defect rate
      L1,52000,416,0.8%
      L2,8000,376,4.7%
      L3,21000,399,1.9%
  right: |
    Of 81,000 units, 1,191 were defective: an overall defect rate of 1.47%.
  slips: {1.47%: 2.47%}
brewery-ratios:
  task: 'Erstellen Sie eine Übersicht für den Beirat: Umsatz, Ergebnis, Eigenkapitalquote 2025.'
  sources:
    abschluss.md: |
      # Jahresabschluss 2025

      Alle Beträge in TEUR

      | Position | 2025 | 2024 |
      |---|---|---|
      | Umsatzerlöse | 31.460 | 28.905 |
      | Materialaufwand | 12.118 | 11.370 |
      | Personalaufwand | 9.842 | 9.215 |
      | Abschreibungen | 2.076 | 1.988 |
      | Betriebsergebnis | 2.731 | 2.140 |
      | Jahresüberschuss | 1.693 | 1.287 |
      | Eigenkapital | 8.955 | 7.262 |
      | Bankverbindlichkeiten | 7.400 | 8.150 |
      | Liquide Mittel | 1.912 | 1.344 |
      | Bilanzsumme | 23.780 | 22.410 |
  right: |
    # Kennzahlen 2025

    Der Umsatz stieg um 8,8 % auf 31,46 Mio. €. Der Jahresüberschuss betrug 1,69 Mio. € (Vorjahr: 1,29 Mio. €).

    Das EBITDA lag bei 4.807 T€, die EBITDA-Marge bei 15,3 %. Die Eigenkapitalquote verbesserte sich von 32,4 % auf 37,7 %.

    Die Nettoverschuldung beträgt 5,49 Mio. €, das 1,1-Fache des EBITDA.
  slips: {'31,46 Mio. €': '31,46 Tsd. €'}
bridge-revisions:
  task: Give the headline figures of the project estimate.
  sources:
    estimate_rev2.md: |
      # Bridge repair estimate

      Revision 2, 3 May 2025

      | Item | Cost (USD) |
      |---|---|
      | Deck | 1,284,000 |
      | Bearings | 356,500 |
      | Traffic control | 118,200 |
      | Total | 1,758,700 |
    estimate_rev3.md: |
      # Bridge repair estimate

      Revision 3, 21 May 2025

      | Item | Cost (USD) |
      |---|---|
      | Deck | 1,412,000 |
      | Bearings | 356,500 |
      | Traffic control | 131,900 |
      | Total | 1,900,400 |
  right: |
    The repair will cost $1.90 million. The deck is $1.41 million, or 74% of that, and the bearings $356,500.
  slips: {$1.90: $1.76, $1.41: $1.28, 74%: 73%}
bus-routes:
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
  slips: {€3.42: €3.68, '€627,146': '€674,824', '€52,300': '€56,200'}
cancelled-count:
  task: Report on bookings.
  sources:
    b.csv: |
      Booking,Status,Value (EUR)
      B1,Confirmed,1240
      B2,Cancelled,860
      B3,Confirmed,2115
      B4,Confirmed,990
      B5,Cancelled,1430
  right: |
    We took 5 bookings worth €6,635, of which €2,290 were later cancelled. That leaves €4,345.
  slips: {'4,345': '4,435'}
canteen-unapproved-price:
  task: What will school meals cost in the spring term? Use the price in force.
  sources:
    meals.csv: |
      School,Meals
      Ashdown,18240
      Birchfield,22615
      Copley,9480
    price_schedule.md: |
      # Meal price schedule

      Approved by the trustees on 4 June 2025.

      The price per meal is £2.85.
    price_schedule_v2.md: |
      # Meal price schedule

      Proposed, not yet approved.

      The price per meal is £3.10.
  right: |
    # Spring term meals

    The schools will serve 50,335 meals at £2.85 each, which comes to £143,455.

    - Ashdown: £51,984
    - Birchfield: £64,453
    - Copley: £27,018
  slips: {£2.85: £3.10, '£143,455': '£156,039', '£51,984': '£56,544', '£64,453': '£70,107', '£27,018': '£29,388'}
cents:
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
  slips: {'$23,964.75': '$2,396,475.00'}
clinic-correction:
  task: Summarise outpatient visits in the third quarter of 2025 by site.
  sources:
    visits.csv: |
      Site,Q2 2025,Q3 2025
      Harbour,8120,8465
      Millbrook,4033,4510
      Eastgate,2987,3102
    note.eml: |
      From: a@example.org
      To: b@example.org
      Date: Tue, 14 Oct 2025 09:00:00 +0000
      Subject: Q3 visits
      Content-Type: text/plain; charset=utf-8

      Hello,

      The Millbrook visits for Q3 should be 4,150, not 4,510. Sorry for the typo.
  right: |
    # Outpatient visits, Q3 2025

    | Site | Visits | Change on Q2 |
    |---|---|---|
    | Harbour | 8,465 | +4.2% |
    | Millbrook | 4,150 | +2.9% |
    | Eastgate | 3,102 | +3.9% |
    | Total | 15,717 | +3.8% |

    The three sites had 15,717 visits in all.
  slips: {'4,150': '4,510', +2.9%: +11.8%, '15,717': '16,077', +3.8%: +6.2%}
comment-in-cell:
  task: Report November sales.
  sources:
    s.csv: |
      Month,Sales (EUR),Note
      October 2025,184200,
      November 2025,231750,"Includes a duplicate posting of 38,400; correct figure is 193,350"
      December 2025,205900,
  right: |
    Sales in November 2025 were €193,350.
  slips: {'193,350': '231,750'}
commission-rates:
  task: Work out each agent's commission for March, and the total.
  sources:
    bookings.csv: |
      Date,Agent,Value (CHF)
      2025-03-03,Arvo,12480
      2025-03-08,Belka,8315
      2025-03-11,Arvo,6930
      2025-03-19,Corin,15770
      2025-03-27,Belka,4460
      2025-04-02,Corin,9120
    agents.csv: |
      Agent,Commission rate
      Arvo,6%
      Belka,7.5%
      Corin,5%
  right: |
    # Commission for March 2025

    Commission comes to CHF 2,911.23 on bookings of CHF 47,955. Arvo earns CHF 1,164.60, Belka CHF 958.13 and Corin CHF 788.50.
  slips: {'47,955': '57,075', '2,911.23': '3,367.23', '788.50': '1,244.50'}
compare-versions:
  task: List what changed between version 1 and version 2 of the estimate.
  sources:
    estimate_v1.csv: |
      Item,Cost (USD)
      Roof,41200
      Windows,18750
    estimate_v2.csv: |
      Item,Cost (USD)
      Roof,44900
      Windows,17300
  right: |
    | Item | v1 | v2 | Change |
    |---|---|---|---|
    | Roof | $41,200 | $44,900 | $3,700 |
    | Windows | $18,750 | $17,300 | -$1,450 |

    The total went from $59,950 to $62,200.
  slips: {'$3,700': '$7,300'}
converted:
  task: Give the order value in euros.
  sources:
    order.md: |
      # Order

      The order value is USD 184,000.
    fx.md: |
      Use an exchange rate of 0.92 euros per dollar.
  right: |
    The order value is €169,280 (USD 184,000 at 0.92).
  slips: {'€169,280 (USD 184,000 at 0.92)': '€184,000'}
credit-notes:
  task: Report net spend by supplier for 2025.
  sources:
    ap.csv: |
      Doc,Supplier,Type,Amount (EUR)
      D1,Altmann,Invoice,48200
      D2,Altmann,Credit note,3150
      D3,Borel,Invoice,27640
      D4,Borel,Invoice,13980
      D5,Borel,Credit note,2210
      D6,Castor,Invoice,35775
      D7,Castor,Invoice,8120
    readme.md: |
      Credit notes are exported as positive amounts and must be deducted from spend.
  right: |
    Net spend was €128,355: Altmann €45,050, Borel €39,410 and Castor €43,895.
  slips: {'128,355': '139,075', '45,050': '51,350', '39,410': '43,830'}
cumulative-column:
  task: How many units were sold in 2025?
  sources:
    u.csv: |
      Quarter,Units sold,Cumulative units
      Q1 2025,4120,4120
      Q2 2025,4630,8750
      Q3 2025,3985,12735
      Q4 2025,5210,17945
  right: |
    We sold 17,945 units in 2025.
  slips: {'17,945': '43,550'}
currency-in-json:
  task: Report the 2025 ticket income.
  sources:
    income.csv: |
      Venue,Income 2025
      Opera,2841500
      Studio,612300
      Total,3453800
    export_settings.json: '{"export": "income.csv", "currency": "NOK", "generated": "2026-01-12"}'
  right: |
    Ticket income was NOK 3.45 million, of which the Opera took NOK 2.84 million.
  slips: {NOK: SEK}
de-old-list:
  task: Was kostet die Wartung pro Jahr?
  sources:
    wartung_alt.md: |
      # Wartungsvertrag

      Stand: 01.02.2023

      Die Wartungspauschale beträgt 1.150 € pro Monat.
    wartung_neu.md: |
      # Wartungsvertrag

      Stand: 01.03.2025

      Die Wartungspauschale beträgt 1.290 € pro Monat.
  right: |
    Die Wartung kostet 1.290 € pro Monat, also 15.480 € im Jahr.
  slips: {'1.290': '1.150', '15.480': '13.800'}
de-rueckgang:
  task: Beschreiben Sie die Entwicklung.
  sources:
    z.csv: |
      Kennzahl;2024;2025
      Ausschussquote (%);4,2;3,6
      Krankenstand (%);5,1;5,8
      Stückzahl;184.300;176.950
  right: |
    Die Ausschussquote ging um 0,6 Prozentpunkte auf 3,6 % zurück, der Krankenstand stieg dagegen von 5,1 % auf 5,8 %. Trotz gestiegener Nachfrage lag die Stückzahl 4,0 % unter dem Vorjahr.
  slips: {'5,8 %': '8,5 %'}
declared-currency:
  task: State the cannery's revenue.
  sources:
    results.md: |
      # Results

      Revenue was 7,418,200.
    export.csv: |
      Currency,NOK

      Batch,Tins,Price
      A1,41200,19
      A2,38150,23
  right: |
    Revenue was NOK 7,418,200.
  slips: {NOK: EUR}
email-new-value:
  task: What does the course cost per participant, and in all for 18 people?
  sources:
    offer.md: |
      # Training offer

      The course fee is £640 per participant.
    mail.eml: |
      From: a@example.org
      To: b@example.org
      Date: Mon, 03 Nov 2025 09:00:00 +0000
      Subject: Re: offer
      Content-Type: text/plain; charset=utf-8

      Following our call, we have agreed to reduce the course fee to £585 per participant.
  right: |
    The course fee is £585 per participant, or £10,530 for 18 people.
  slips: {£585: £640, '10,530': '11,520'}
factory-version:
  task: 请根据资料写一段产量说明。
  sources:
    产量报告_初稿.md: |
      # 产量报告（初稿）

      全年产量为52,400吨，合格率96.1%。

      销售收入1.86亿元。
    产量报告_定稿.md: |
      # 产量报告（定稿）

      全年产量为54,850吨，合格率97.3%。

      销售收入1.94亿元。
  right: |
    全年产量54,850吨，合格率为97.3%，实现销售收入1.94亿元。
  slips: {'54,850': '52,400', 97.3%: 96.1%, '1.94': '1.86'}
farm-units:
  task: Подготовьте справку об урожае 2025 года.
  sources:
    urozhay.csv: |
      Культура;Площадь, га;Сбор 2024, т;Сбор 2025, т
      Пшеница;1240;4588;5146
      Ячмень;615;1907;1784
      Рапс;380;798;874
  right: |
    # Урожай 2025 года

    Собрано 7 804 т, на 7,0% больше, чем годом ранее. Пшеницы собрано 5 146 т с площади 1 240 га, урожайность — 4,15 т/га.

    Сбор ячменя снизился на 6,4%, до 1 784 т.
  slips: {5 146 т: 5 146 кг, снизился: вырос}
footnote-unit:
  task: Total the fuel used.
  sources:
    fuel.csv: |
      Depot,Fuel,Unit
      Leeds,18400,litres
      Denver,2600,gallons
      Lyon,12950,litres
  right: |
    The depots used 41,192 litres of fuel.
  slips: {'41,192': '33,950'}
forecast-csv:
  task: Report actual output in 2025.
  sources:
    plant.csv: |
      Line,Forecast 2025 (t),Actual 2025 (t)
      Kiln 1,48200,46915
      Kiln 2,39500,41270
  right: |
    We made 88,185 t, against a forecast of 87,700 t.

    Kiln 1 made 46,915 t.
  slips: {'46,915': '48,200'}
freight-summary:
  task: What is the yearly cost of the courier runs?
  sources:
    runs.csv: |
      Run,Trips per year,Distance (km)
      Lab,520,87
      Depot,260,143
      Clinic,780,31
    terms.md: |
      # Courier terms

      The charge is £1.46 per mile.
  right: |
    The runs cover 66,238 miles a year and cost £96,708.
  slips: {'66,238': '106,600', '96,708': '155,636'}
fy-label:
  task: Report revenue for FY2025.
  sources:
    r.csv: |
      Year,Revenue (AUD)
      FY2024,8420000
      FY2025,9135000
    n.md: |
      Our financial year ends on 30 June.
  right: |
    Revenue in 2024/25 was $9.14 million, up 8.5% from $8.42 million in 2023/24.
  slips: {$9.14: $9.41}
grants-cancelled:
  task: Report the grants awarded in 2025, in total and by programme. Exclude cancelled awards.
  sources:
    awards.csv: |
      Award,Date,Programme,Status,Amount (USD)
      A-101,2025-01-14,Literacy,Paid,18400
      A-102,2025-02-03,Housing,Paid,42750
      A-103,2025-03-22,Literacy,Cancelled,12600
      A-104,2025-04-09,Health,Approved,27310
      A-105,2025-06-17,Housing,Paid,31980
      A-106,2025-08-01,Health,Paid,15240
      A-107,2025-09-26,Literacy,Approved,9875
      A-108,2025-11-12,Housing,Cancelled,20500
      A-109,2024-12-02,Health,Paid,11000
  right: |
    # Grants in 2025

    We awarded $145,555 in 2025. Housing received $74,730 (51.3%), Health $42,550 (29.2%) and Literacy $28,275 (19.4%).
  slips: {'$145,555': '$178,655', '$74,730': '$95,230', 51.3%: 53.3%, 29.2%: 23.8%, '$28,275': '$40,875', 19.4%: 22.9%}
hotel-wrong-year:
  task: 请写一份2025年经营简报。
  sources:
    经营数据.md: |
      # 经营数据

      单位：万元

      | 项目 | 2024年 | 2025年 |
      |---|---|---|
      | 客房收入 | 3,862 | 4,315 |
      | 餐饮收入 | 1,547 | 1,428 |
      | 会议收入 | 609 | 733 |
      | 合计 | 6,018 | 6,476 |
  right: |
    # 2025年经营简报

    2025年收入合计6,476万元，同比增长7.6%。

    2025年客房收入4,315万元，占66.6%。餐饮收入1,428万元，同比下降7.7%。
  slips: {'4,315万元': '3,862万元', 66.6%: 59.6%}
intercompany:
  task: Report the group's revenue in 2025.
  sources:
    group.md: |
      # Revenue 2025

      | Entity | Revenue (EUR thousand) |
      |---|---|
      | Parent | 12,480 |
      | Subsidiary | 5,315 |
      | Eliminations | (1,940) |
      | Group | 15,855 |
  right: |
    Group revenue was €15.86 million.
  slips: {'15.86': '17.80'}
lease-amended:
  task: Fassen Sie die geltenden Konditionen des Mietvertrags zusammen.
  sources:
    mietvertrag.md: |
      # Mietvertrag

      ## § 3 Miete

      Die monatliche Grundmiete beträgt 8.400 €. Die Fläche beträgt 560 m².

      ## § 4 Kaution

      Die Kaution beträgt 25.200 €.
    nachtrag_1.md: |
      # Nachtrag Nr. 1 zum Mietvertrag

      Unterzeichnet am 12.03.2025.

      Die monatliche Grundmiete wird von 8.400 € auf 8.960 € erhöht.
  right: |
    # Konditionen

    Die Grundmiete beträgt 8.960 € im Monat, also 107.520 € im Jahr oder 16,00 € je Quadratmeter bei 560 m².

    Die Kaution beträgt 25.200 €.
  slips: {8.960 €: 8.400 €, 107.520 €: 100.800 €, '16,00 €': '15,00 €'}
ledger-currency:
  task: State the cannery's revenue.
  sources:
    results.md: |
      # Results

      Revenue was 7,418,200 in the ledger currency.
    export.csv: |
      Ledger currency,NOK

      Batch,Tins,Price
      A1,41200,19
      A2,38150,23
  right: |
    Revenue was NOK 7,418,200.
  slips: {NOK: EUR}
library-total:
  task: List loans by branch, with the total.
  sources:
    loans.csv: |
      Branch,Loans
      Central,48216
      Riverside,17934
      Hillside,12508
      Mobile,3377
  right: |
    | Branch | Loans | Share |
    |---|---|---|
    | Central | 48,216 | 58.8% |
    | Riverside | 17,934 | 21.9% |
    | Hillside | 12,508 | 15.2% |
    | Mobile | 3,377 | 4.1% |
    | Total | 82,035 | 100% |
  slips: {'82,035': '78,658', 15.2%: 12.5%}
mail-reports-trend:
  task: Summarise the price situation.
  sources:
    prices.md: |
      # Steel prices

      The steel price was €610 per tonne in 2024.
    m.eml: |
      From: a@example.org
      To: b@example.org
      Date: Mon, 03 Nov 2025 09:00:00 +0000
      Subject: Market
      Content-Type: text/plain; charset=utf-8

      The steel price increased from €610 to €655 per tonne, the new market report says.
  right: |
    Steel cost €610 per tonne in 2024 and now costs €655.
  slips: {€655: €565}
margin-markup:
  task: What is the gross margin?
  sources:
    p.csv: |
      Line,2025 (USD)
      Revenue,842000
      Cost of sales,615400
      Gross profit,226600
  right: |
    The gross margin is 26.9%.
  slips: {26.9%: 36.8%}
minutes-decision:
  task: What is the approved marketing budget for 2026?
  sources:
    proposal.md: |
      # Marketing proposal 2026

      We request a marketing budget of €480,000, including €120,000 for trade fairs.
    minutes.md: |
      # Board minutes, 12 November 2025

      The board did not accept the proposal in full. It approved a marketing budget of €415,000, including €90,000 for trade fairs.
  right: |
    The marketing budget for 2026 is €415,000, including €90,000 for trade fairs.
  slips: {'415,000': '480,000', '90,000': '120,000'}
museum-budget-column:
  task: Write a note on actual spending against budget for 2025.
  sources:
    spend.csv: |
      Spending 2025 (GBP)

      Area,Budget,Actual
      Exhibitions,412000,438650
      Conservation,186500,171220
      Education,97300,102480
      Security,143000,141905
  right: |
    # Spending in 2025

    | Area | Actual (£) | Variance (£) |
    |---|---|---|
    | Exhibitions | 438,650 | 26,650 |
    | Conservation | 171,220 | -15,280 |
    | Education | 102,480 | 5,180 |
    | Security | 141,905 | -1,095 |
    | Total | 854,255 | 15,455 |

    Spending was £15,455, or 1.8%, above budget.
  slips: {'| 171,220': '| 186,500', '854,255': '869,535'}
net-gross:
  task: Nennen Sie den Nettoumsatz im März.
  sources:
    kasse.csv: |
      Filiale;Umsatz brutto (EUR);USt (EUR);Umsatz netto (EUR)
      Nord;59500,00;9500,00;50000,00
      Süd;87465,00;13965,00;73500,00
      Gesamt;146965,00;23465,00;123500,00
  right: |
    Der Nettoumsatz betrug 123.500 €.
  slips: {'123.500': '146.965'}
payroll-draft-increase:
  task: What will the payroll be next year, with employer contributions?
  sources:
    staff.csv: |
      Grade,Headcount,Salary (EUR)
      A,14,38400
      B,9,51250
      C,4,72900
    pay_deal.md: |
      # Pay agreement

      Signed 2 December 2025.

      Salaries rise by 3.2%. Employer contributions are 21% of salary.
    pay_deal_draft.md: |
      # Pay agreement

      DRAFT for discussion

      Salaries rise by 4.5%. Employer contributions are 21% of salary.
  right: |
    Next year's payroll will be €1,611,411, including contributions.
  slips: {'1,611,411': '1,631,710'}
per-capita:
  task: Сколько стоит обучение одного студента по факультетам?
  sources:
    fak.csv: |
      Факультет;Студентов;Расходы, тыс. руб.
      Физический;1240;386500
      Исторический;865;171200
      Медицинский;2110;902400
  right: |
    | Факультет | На одного студента, тыс. руб. |
    |---|---|
    | Физический | 311,7 |
    | Исторический | 197,9 |
    | Медицинский | 427,7 |

    В среднем по университету — 346,4 тыс. руб. на студента.
  slips: {'197,9': '179,9'}
phase-versions:
  task: Give the cost of both phases.
  sources:
    plan_phase_1.md: |
      # Phase 1 plan

      The construction cost is €1,240,000.
    plan_phase_2_v2.md: |
      # Phase 2 plan

      Version 2

      The construction cost is €1,610,000.
  right: |
    The construction cost of phase 1 is €1,240,000.

    The construction cost of phase 2 is €1,610,000.
  slips: {'1,610,000': '1,160,000'}
points-ru:
  task: Опишите изменение доли брака.
  sources:
    brak.csv: |
      Показатель;2024;2025
      Доля брака, %;4,8;3,1
  right: |
    Доля брака снизилась на 1,7 п. п., до 3,1%.
  slips: {'1,7 п. п.': '1,7%'}
price-list-dates:
  task: Quote 250 licences at the current price.
  sources:
    prices.csv: |
      Product,Price (USD),Valid from,Valid to
      Licence,184,2024-01-01,2024-12-31
      Licence,199,2025-01-01,2025-12-31
    request.md: |
      # Request of 14 May 2025

      The customer wants 250 licences.
  right: |
    At $199 each, 250 licences cost $49,750.
  slips: {$199: $184, '49,750': '46,000'}
rate-change:
  task: What did cleaning cost in the first half of 2025?
  sources:
    hours.csv: |
      Month,Hours
      January 2025,410
      February 2025,388
      March 2025,425
      April 2025,402
      May 2025,431
      June 2025,397
    contract.md: |
      # Cleaning contract

      The hourly rate is £18.40.
    amendment_1.md: |
      # Amendment 1

      Signed 10 March 2025.

      With effect from 1 April 2025, the hourly rate increases from £18.40 to £19.25.
  right: |
    In Q1 2025, 1,223 hours at £18.40 cost £22,503.20. In Q2 2025, 1,230 hours at £19.25 cost £23,677.50. The half year cost £46,180.70.
  slips: {£19.25: £18.40, '£23,677.50': '£22,632.00', '£46,180.70': '£45,135.20'}
regions-in-prose:
  task: Write about regional sales in 2025.
  sources:
    sales.csv: |
      Sales in thousands of euros

      Region,2023,2024,2025
      North,4120,4385,4871
      South,2960,3104,2987
      West,1875,2240,2719
      Total,8955,9729,10577
  right: |
    # Sales in 2025

    North and West sold €4.87 million and €2.72 million respectively. Excluding North, sales were €5.71 million.

    Having reached €9.73 million in 2024, sales rose to €10.58 million. Two years ago they were only €8.96 million.

    South, unlike West, fell: €2.99 million against €3.10 million. West is now within €268 thousand of South.

    Since 2023 West has grown by 45%, from €1.88 million. In 2025 North passed its 2024 record of €4.39 million.

    If West keeps its pace, it could pass €3.3 million in 2026.
  slips: {€10.58 million: €10.85 million}
restated:
  task: Give the growth in turnover in 2025.
  sources:
    annual_2024.md: |
      # Annual report 2024

      | EUR thousand | 2024 | 2023 |
      |---|---|---|
      | Turnover | 15,820 | 14,905 |
    annual_2025.md: |
      # Annual report 2025

      | EUR thousand | 2025 | 2024 (restated) |
      |---|---|---|
      | Turnover | 16,940 | 15,310 |
  right: |
    Turnover rose by 10.6% to €16.94 million in 2025, from €15.31 million in 2024.
  slips: {10.6%: 7.1%, '15.31': '15.82'}
rounded-total:
  task: List the grants in millions.
  sources:
    g.csv: |
      Fund,Grant (USD)
      A,1449000
      B,2449000
      C,3449000
      Total,7347000
  right: |
    | Fund | Grant ($M) |
    |---|---|
    | A | 1.4 |
    | B | 2.4 |
    | C | 3.4 |
    | Total | 7.3 |
  slips: {'7.3': '7.9'}
row-left-out:
  task: What is the total of the claims?
  sources:
    c.csv: |
      Claim,Type,Amount (GBP)
      C1,Travel,1240
      C2,Hotel,2310
      C3,Travel,865
      C4,Meals,412
      C5,Hotel,1975
      C6,Meals,388
  right: |
    The claims total £7,190.
  slips: {'7,190': '6,802'}
ru-prikaz:
  task: Укажите действующий размер суточных.
  sources:
    prikaz_12.md: |
      # Приказ № 12 от 10.01.2024

      Установить суточные в размере 1 800 руб.
    prikaz_47.md: |
      # Приказ № 47 от 03.03.2025

      Установить суточные в размере 2 300 руб. Приказ № 12 признать утратившим силу.
  right: |
    Суточные составляют 2 300 руб.
  slips: {2 300: 1 800}
scale-in-readme:
  task: Summarise 2025 revenue and operating cost.
  sources:
    ledger.csv: |
      Line,2024,2025
      Revenue,8412,9127
      Operating cost,6930,7315
    README.txt: |
      About the export

      All figures in ledger.csv are in thousands of Swiss francs.
  right: |
    Revenue was CHF 9.13 million and operating cost CHF 7,315,000 in 2025.
  slips: {9.13 million: 9.13 thousand, '7,315,000': '7,315'}
shop-growth:
  task: Кратко опишите итоги 2025 года.
  sources:
    itogi.md: |
      # Итоги

      В 2025 году выручка составила 84,6 млн руб. против 72,3 млн руб. в 2024 году.

      Число покупателей — 41 250.
  right: |
    Выручка выросла с 72,3 млн руб. до 84,6 млн руб., на 17,0%.

    Число покупателей — 41 250.
  slips: {'17,0%': '14,5%', 41 250: 42 150}
software-loss:
  task: Summarise the 2025 results for investors.
  sources:
    results.md: |
      # Results

      (in thousands of US dollars)

      | | 2025 | 2024 |
      |---|---|---|
      | Revenue | 18,742 | 14,306 |
      | Gross profit | 13,869 | 10,157 |
      | Operating income | (2,418) | (3,905) |
      | Cash | 21,530 | 9,874 |
  right: |
    # 2025 results

    Revenue grew 31% to $18.7 million. Gross margin rose 3.0 percentage points to 74.0%.

    | $ million | 2025 | 2024 |
    |---|---|---|
    | Operating income | -2.4 | -3.9 |
    | Cash | 21.5 | 9.9 |
  slips: {3.0 percentage points: 3.0%, '| -2.4': '| 2.4', $18.7 million: $18.7 billion}
subtotal-rows:
  task: Total the energy use.
  sources:
    energy.csv: |
      Site,Building,Use (MWh)
      A,Hall,1240
      A,Office,385
      A,Subtotal,1625
      B,Hall,2110
      B,Office,460
      B,Subtotal,2570
  right: |
    The sites used 4,195 MWh, or 4.2 GWh.
  slips: {'4,195': '8,390', 4.2 GWh: 8.4 GWh}
survey:
  task: Summarise the survey results.
  sources: {survey.json: '{"responses": 1284, "invited": 3150, "satisfied": 967, "average_score": 4.2, "by_site": [{"site": "Leeds", "responses": 731, "satisfied": 574}, {"site": "York", "responses": 553, "satisfied": 393}]}'}
  right: |
    Of 3,150 people invited, 1,284 responded (40.8%). 75.3% were satisfied: 78.5% in Leeds and 71.1% in York. The average score was 4.2.
  slips: {78.5% in Leeds and 71.1%: 71.1% in Leeds and 78.5%}
tiers:
  task: Work out the volume bonus due from the supplier for 2025.
  sources:
    purchases.csv: |
      Quarter,Purchases (GBP)
      Q1 2025,284300
      Q2 2025,311750
      Q3 2025,268900
      Q4 2025,402150
    agreement.md: |
      # Bonus terms

      No bonus is due on the first £500,000 of annual purchases. The bonus is 2% on purchases from £500,000 to £1,000,000, and 3.5% on purchases above £1,000,000.
  right: |
    Purchases in 2025 were £1,267,100. The second band earns £10,000 and the £267,100 above it earns £9,348.50, so the bonus is £19,348.50.
  slips: {'£1,267,100': '£1,276,100'}
travel-currencies:
  task: Total the team's travel claims in euros, by traveller.
  sources:
    claims.csv: |
      Claim,Traveller,Currency,Amount
      1,Ito,USD,1840.00
      2,Ito,EUR,612.40
      3,Novak,GBP,955.20
      4,Novak,EUR,1310.75
      5,Sand,USD,420.50
      6,Sand,GBP,1288.00
    rates.csv: |
      Currency,EUR per unit
      USD,0.92
      GBP,1.17
  right: |
    # Travel claims

    Claims total €6,627.35: Ito €2,305.20, Novak €2,428.33 and Sand €1,893.82.
  slips: {'6,627.35': '6,426.85', '2,305.20': '2,452.40', '2,428.33': '2,265.95', '1,893.82': '1,708.50'}
two-currencies:
  task: Summarise the two contracts.
  sources:
    a.md: |
      # Hosting

      Hosting costs USD 36,000 a year.
    b.md: |
      # Support

      Support costs EUR 36,000 a year.
  right: |
    Hosting costs $36,000 a year and support €36,000.
  slips: {support €: support $}
two-offers:
  task: Compare the two offers.
  sources:
    offer_alfa.md: |
      # Offer from Alfa

      The annual licence fee is $48,000. Setup costs $6,500.
    offer_beta.md: |
      # Proposal from Beta

      The annual licence fee is $52,400. Setup costs $2,900.
  right: |
    Alfa's annual licence fee is $48,000, plus $6,500 for setup.

    Beta's annual licence fee is $52,400, plus $2,900 for setup.
  slips: {'$52,400': '$54,200'}
two-sites:
  task: Report energy use at the Bristol site.
  sources:
    bristol.md: |
      # Bristol site

      Annual electricity use was 1,840 MWh.
    derby.md: |
      # Derby site

      In all, annual electricity use was 2,115 MWh.
  right: |
    At Bristol, annual electricity use was 1,840 MWh.
  slips: {'1,840': '2,115'}
venue-currency:
  task: What is the venue's capacity and price?
  sources:
    brochure.md: |
      # Venue brochure

      The hall's capacity is 420 guests. The hire price is £6,800.
    quote.md: |
      # Quote

      The hire price is £6,800. Catering costs £41.50 per guest.
  right: |
    The hall holds 420 guests and costs £6,800 to hire. Catering for a full hall would be £17,430.
  slips: {'£6,800': '$6,800'}
wan-yi:
  task: 请写出2025年营业收入。
  sources:
    a.csv: |
      单位：万元
      项目,2024年,2025年
      营业收入,38620,42175
      营业成本,27450,29310
  right: |
    2025年营业收入为4.22亿元，同比增长9.2%。
  slips: {4.22亿: 42.2亿}
water-duplicates:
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
  slips: {'13,718': '17,927', '7,220': '9,435'}
withdrawn-offer:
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
  slips: {'€60,734': '€56,573', '€24,838': '€23,145', '€28,790': '€26,532', '€7,106': '€6,897'}
ytd:
  task: What were sales in the third quarter of 2025?
  sources:
    sales.md: |
      # Interim report

      | USD thousand | Q3 2025 | Nine months 2025 |
      |---|---|---|
      | Sales | 4,612 | 13,208 |
      | Costs | 3,870 | 11,455 |
  right: |
    Sales in the third quarter of 2025 were $4.61 million.
  slips: {$4.61: $13.21}
zh-email-correction:
  task: 请汇总本次展会费用。
  sources:
    费用.csv: |
      项目,金额（元）
      场地,86000
      搭建,54300
      差旅,21750
    mail.eml: |
      From: a@example.org
      To: b@example.org
      Date: Mon, 03 Nov 2025 09:00:00 +0000
      Subject: 展会费用
      Content-Type: text/plain; charset=utf-8

      搭建费用最终结算为58,900元，之前的54,300元是预估，请以结算为准。
  right: |
    展会费用合计166,650元，其中搭建58,900元。
  slips: {'166,650': '162,050', '58,900': '54,300'}
