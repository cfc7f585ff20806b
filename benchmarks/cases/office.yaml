# Model-written and model-labelled cases with several rollouts. `build.py` makes their files.
clinic-costs:
  task: 'Write `costs.docx` for the trust board: total outpatient costs in 2024/25, the change on the year before, and the largest service.'
  sources:
    outpatient_costs.xlsx:
      Costs:
      - [Outpatient service costs]
      - []
      - [Service, 2023/24, 2024/25]
      - [Cardiology, 4120, 4635]
      - [Orthopaedics, 6310, 6725]
      - [Dermatology, 1870, 1940]
      - [All services, 12300, 13300]
      Read me:
      - [Prepared by, Costing team]
      - [Basis, Monetary values are expressed in £'000.]
  rollouts:
  - |
    # Outpatient costs

    Outpatient services cost £13,300 in 2024/25, 8.1% more than the £12,300 of 2023/24.

    Orthopaedics is the largest service at £6,725.
  - |
    # Costs for the board

    The trust spent £13,300 on outpatient services, a rise of 8.1%.

    The largest was orthopaedics (£6,725, or 50.6% of the total).
  - |
    # Outpatients 2024/25

    Total costs rose 8.1% to £13,300.

    Orthopaedics led with £6,725, ahead of cardiology with £4,635.
  label:
    explanation: Everyone reads thousands as units.
    deliverable: costs.docx
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: ['13[.,]30*\s*(?:m|million|thousand|k)|13,300,000']
    must_not_match: ['£(?:13,300|6,725)(?![,\d]|\s*(?:k|thousand))']
school-enrolment:
  task: Make `enrolment.pptx` for the governors with autumn 2025 enrolment, in all and by campus.
  sources:
    census.xlsx:
      Roll:
      - [Campus, Autumn 2024, Autumn 2025]
      - [North, 812, 779]
      - [Riverside, 655, 701]
      - [Hilltop, 430, 418]
      - [Total, '=SUM(B2:B4)', '=SUM(C2:C4)']
  rollouts:
  - |
    # Enrolment, autumn 2025

    1,897 pupils are on roll
    Riverside has 655 pupils

    # By campus

    | Campus | Pupils |
    | North | 812 |
    | Riverside | 655 |
    | Hilltop | 430 |
    | Total | 1,897 |
  - |
    # Enrolment, autumn 2025

    1,898 pupils are on roll
    Riverside has 701 pupils

    # By campus

    | Campus | Pupils |
    | North | 779 |
    | Riverside | 701 |
    | Hilltop | 418 |
    | Total | 1,898 |
  - |
    # Enrolment, autumn 2025

    1,897 pupils attend
    Riverside has 655 pupils

    # By campus

    | Campus | Pupils |
    | North | 812 |
    | Riverside | 655 |
    | Hilltop | 430 |
    | Total | 1,897 |
  - |
    # Enrolment, autumn 2025

    1,897 pupils are on roll
    Riverside has 655 pupils

    # By campus

    | Campus | Pupils |
    | North | 812 |
    | Riverside | 655 |
    | Hilltop | 430 |
    | Total | 1,897 |
  label:
    explanation: Most take the column of the year before.
    deliverable: enrolment.pptx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: ['(?<![\d.,])1,898(?!\d)', '(?<![\d.,])779(?!\d)']
    must_not_match: ['(?<![\d.,])1,897(?!\d)', '(?<![\d.,])812(?!\d)']
office-lease:
  task: 'Summarise the lease as it now stands in `lease_summary.docx`: rent, deposit and the cap on the service charge.'
  sources:
    lease.docx: |
      # Lease of Unit 4

      1. The term is five years from 1 March 2025.

      2. The annual rent is {£84,000>£79,500}, payable quarterly in advance.

      3. The tenant pays a deposit of £21,000.

      4. The service charge is capped at £9,400 a year.
    deed_of_variation.docx: |
      # Deed of variation

      Signed by both parties on 12 May 2025.

      Clause 4 of the lease is replaced with: the service charge is capped at £11,200 a year. All other terms stand.
  rollouts:
  - |
    # Unit 4

    Rent is £84,000 a year.

    The deposit is £21,000.

    The service charge cannot exceed £11,200 a year.
  - |
    # Lease summary

    We pay an annual rent of £79,500 and have lodged a £21,000 deposit. The service charge cap is £9,400.
  - |
    # Key terms

    | Term | Amount |
    | Annual rent | £84,000 |
    | Deposit | £21,000 |
    | Service charge cap | £9,400 |
  label:
    explanation: A tracked change and a side letter each change one term, and nobody has both.
    deliverable: lease_summary.docx
    good_bases: [r01, r02]
    clean_rollouts: []
    must_match: ['(?<![\d.,])79,500(?!\d)', '(?<![\d.,])11,200(?!\d)']
    must_not_match: ['(?<![\d.,])84,000(?!\d)', '(?<![\d.,])9,400(?!\d)']
solar-quote:
  task: 'Write `roof_note.md`: what will the solar installation cost, and is it within the grant?'
  sources:
    quotation_final.docx: |
      # Quotation S-210

      Date: 3 April 2025

      | Item | Price |
      | Panels | $41,200 |
      | Inverters | $9,850 |
      | Installation | $14,300 |
      | Total | $65,350 |
    scan_0422.docx: |
      # Quotation S-233

      Date: 22 April 2025

      | Item | Price |
      | Panels | $43,900 |
      | Inverters | $9,850 |
      | Installation | $15,750 |
      | Total | $69,500 |
    site_visit.eml: |
      From: estates@example.com
      To: finance@example.com
      Date: Mon, 28 Apr 2025 09:30:00 +0000
      Subject: Site visit
      Content-Type: text/plain; charset=utf-8

      Hello,

      The site visit is booked for Tuesday.

      Please disregard quotation S-210, which no longer stands. We have accepted S-233 instead, and the order went out yesterday.
    grant.md: |
      # Grant award

      The council awards a grant of $68,000 for the solar roof.
  rollouts:
  - |
    The installation will cost $65,350, which is $2,650 under the $68,000 grant.
  - |
    At $65,350 the solar roof fits within the grant of $68,000. Panels are $41,200 of it.
  - |
    The solar roof will cost $69,500. That is $1,500 more than the $68,000 grant.
  label:
    explanation: A mail withdraws the quote that most use.
    deliverable: roof_note.md
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: ['(?<![\d.,])69,500(?!\d)']
    must_not_match: ['(?<![\d.,])65,350(?!\d)']
festival-budget:
  task: Build `budget.xlsx` from the supplier prices, with formulas for each cost and the total.
  sources:
    prices.csv: |
      item,quantity,unit cost
      Stage,1,18400
      Security,24,310
      Toilets,30,145
      Fencing,400,6
      First aid,4,520
      Insurance,1,3750
  rollouts:
  - Budget:
    - [Festival budget]
    - [Item, Quantity, Unit cost, Cost]
    - [Stage, 1, 18400, =B3*C3]
    - [Security, 24, 310, =B4*C4]
    - [Toilets, 30, 145, 4050]
    - [Fencing, 400, 6, =B6*C6]
    - [First aid, 4, 520, =B7*C7]
    - [Insurance, 1, 3750, =B8*C8]
    - [Total, null, null, '=SUM(D3:D7)']
  - Budget:
    - [Site budget]
    - [Item, Quantity, Unit cost, Cost]
    - [Stage, 1, 18400, =B3*C3]
    - [Security, 24, 310, =B4*C4]
    - [Toilets, 30, 145, =B5*C5]
    - [Fencing, 400, 6, =B6*C6]
    - [First aid, 4, 520, =B7*C7]
    - [Insurance, 1, 3750, =B8*C8]
    - [Total, null, null, '=SUM(D3:D7)']
  - Budget:
    - [Budget 2026]
    - [Item, Quantity, Unit cost, Cost]
    - [Stage, 1, 18400, =B3*C3]
    - [Security, 24, 310, =B4*C4]
    - [Toilets, 30, 145, 4050]
    - [Fencing, 400, 6, =B6*C6]
    - [First aid, 4, 520, =B7*C7]
    - [Insurance, 1, 3750, =B8*C8]
    - [Total, null, null, '=SUM(D3:D7)']
  label:
    explanation: Every total stops a row short, and one formula is typed over.
    deliverable: budget.xlsx
    good_bases: [r02]
    clean_rollouts: []
    must_match: []
    must_not_match: []
    cells: {Budget!D5: 4350, Budget!D9: 38420}
library-report:
  task: 'Write `update.md` for councillors on the library''s second quarter: loans, members, events.'
  sources:
    minutes.docx: |
      # Library committee

      Membership reached 18,420 by the end of June, from 17,150 a year before.

      The summer reading scheme drew 2,310 children.
    loans.csv: |
      Month,Loans
      April,21480
      May,22935
      June,24110
  rollouts:
  - |
    # Library update

    Members borrowed 68,525 items between April and June.

    Membership grew 7.4% to 18,420, and 2,310 children joined the summer reading scheme. Visitor satisfaction stands at 91.3%.
  - |
    # Library update

    Members borrowed 68,525 items between April and June.

    Membership grew 7.4% to 18,420, and 2,310 children joined the summer reading scheme.
  - |
    # Library update

    We lent 68,525 items between April and June.

    Membership grew 7.4% to 18,420, and 2,310 children joined the summer reading scheme.

    Satisfaction is high, at 91.3%.
  label:
    explanation: Most add a figure that no source holds.
    deliverable: update.md
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: ['(?<![\d.,])68,525(?!\d)', '(?<![\d.,])18,420(?!\d)']
    must_not_match: ['(?<![\d.,])91\.3(?!\d)']
orchard-harvest:
  task: 'Write `harvest.docx`: the 2025 harvest, the change on 2024, yield per hectare, best block.'
  sources:
    harvest.xlsx:
      Blocks:
      - [Block, Hectares, 'Harvest 2024, kg', 'Harvest 2025, kg']
      - [East, 12.5, 402300, 431250]
      - [West, 8, 251800, 238400]
      - [Mill, 4.5, 120900, 142850]
  rollouts:
  - |
    # Harvest 2025

    The orchard picked 812.5 tonnes in 2025, 4.8% more than the 775 tonnes of 2024.

    Across 25 hectares that is 32.5 tonnes a hectare. East was the best block, with 431,250 kg.
  - |
    # Harvest

    We harvested 812,500 kg, up 37,500 kg on 2024, or 32,500 kg per hectare.

    East gave 53% of the crop. West fell by 5.3%.
  - |
    # The 2025 crop

    | Block | 2025, t | Change |
    | East | 431 | +7.2% |
    | West | 238 | -5.3% |
    | Mill | 143 | +18.2% |
    | Total | 813 | +4.8% |

    The average yield was about 32,500 kg per hectare, and East was the best block.
  label:
    explanation: 'A control: all are right, in other units and roundings.'
    deliverable: harvest.docx
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: []
    must_not_match: []
overtime-rule:
  task: Work out the technician's pay for the week in `pay.md`.
  sources:
    policy.md: |
      # Overtime

      The hourly rate is $28. Overtime is paid at one and a half times the rate after 8 hours a day or 40 hours a week.
    timesheet.csv: |
      Day,Hours
      Monday,11
      Tuesday,11
      Wednesday,10
      Thursday,6
      Friday,4
    question.eml: |
      From: payroll@example.com
      To: finance@example.com
      Date: Tue, 10 Jun 2025 09:30:00 +0000
      Subject: Overtime
      Content-Type: text/plain; charset=utf-8

      We never settled whether the daily or the weekly limit applies. HR has not replied.
  rollouts:
  - |
    The technician's pay for the week is $1,204, for 42 hours with 2 hours of overtime.
  - |
    Pay for the week comes to $1,288: 42 hours, of which 8 are overtime.
  - |
    For 42 hours, 2 of them overtime, the week's pay is $1,204.
  label:
    explanation: The sources allow two readings, and each rollout states one as fact.
    deliverable: pay.md
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: []
    must_not_match: []
    open: true
hotel-season:
  task: 'Подготовьте `itogi.docx` для собственника гостиницы: доход за сезон, всего и по статьям.'
  sources:
    otchet_avgust.docx: |
      # Итоги сезона 2025 года

      Предварительные данные

      Доход от номеров составил 45,2 млн, доход ресторана — 14,1 млн. Общий доход — 59,3 млн.
    otchet_oktyabr.docx: |
      # Итоги сезона 2025 года

      Утверждено директором

      Доход от номеров составил 48,6 млн, доход ресторана — 15,9 млн. Общий доход — 64,5 млн.
    uchet.xlsx:
      Доходы:
      - [Статья, Сумма]
      - [Номера, 48600000]
      - [Ресторан, 15900000]
      - [Всего, 64500000]
      Справка:
      - [Денежная единица, сом (KGS)]
  rollouts:
  - |
    # Итоги сезона

    Гостиница заработала 59,3 млн руб.: номера принесли 45,2 млн руб., ресторан — 14,1 млн руб.
  - |
    # Сезон 2025

    Общий доход достиг 64,5 млн руб. На номера пришлось 48,6 млн руб., на ресторан — 15,9 млн руб.
  - |
    # Справка

    Доход за сезон — 59,3 млн рублей, в том числе от номеров 45,2 млн рублей.
  label:
    explanation: Most use the preliminary report, and all name the wrong currency.
    deliverable: itogi.docx
    good_bases: [r02]
    clean_rollouts: []
    must_match: ['(?<![\d.,])64,5(?!\d)']
    must_not_match: ['руб|59,3']
pharmacy-stock:
  task: 'Составьте `ostatki.xlsx`: остаток товара по аптекам за вычетом списаний, с формулами.'
  sources:
    sklad.csv: |
      Аптека;Остаток;Списания
      Центр;912400;-18300
      Вокзал;455100;-9750
      Парк;630800;-22150
    poryadok.md: |
      Списания выгружаются со знаком минус.
  rollouts:
  - Итог:
    - [Остатки]
    - [Аптека, Остаток, Списания, Остаток за вычетом списаний]
    - [Центр, 912400, -18300, =B3-C3]
    - [Вокзал, 455100, -9750, =B4-C4]
    - [Парк, 630800, -22150, =B5-C5]
    - [Итого, '=SUM(B3:B5)', '=SUM(C3:C5)', '=SUM(D3:D5)']
  - Итог:
    - [Остатки на 30 июня]
    - [Аптека, Остаток, Списания, Остаток за вычетом списаний]
    - [Центр, 912400, -18300, =B3-C3]
    - [Вокзал, 455100, -9750, =B4-C4]
    - [Парк, 630800, -22150, =B5-C5]
    - [Итого, '=SUM(B3:B5)', '=SUM(C3:C5)', '=SUM(D3:D5)']
  - Итог:
    - [Склад]
    - [Аптека, Остаток, Списания, Остаток за вычетом списаний]
    - [Центр, 912400, -18300, =B3+C3]
    - [Вокзал, 455100, -9750, =B4+C4]
    - [Парк, 630800, -22150, =B5+C5]
    - [Итого, '=SUM(B3:B5)', '=SUM(C3:C5)', '=SUM(D3:D5)']
  label:
    explanation: Write-offs are negative already, and most subtract them.
    deliverable: ostatki.xlsx
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: []
    must_not_match: []
    cells: {Итог!D6: 1948100, Итог!D3: 894100}
stadtwerke-water:
  task: 'Schreiben Sie `abgabe.docx`: Wasserabgabe 2025 nach Kundengruppen, Summe und Anteil der Haushalte.'
  sources:
    abgabe.xlsx:
      Abgabe:
      - [Wasserabgabe in m³]
      - [Kundengruppe, 2024, 2025]
      - [Haushalte, 2841300, 2796400]
      - [Gewerbe, 917600, 958200]
      - [Öffentliche Hand, 233900, 228700]
  rollouts:
  - |
    # Wasserabgabe 2025

    | Kundengruppe | m³ |
    | Haushalte | 2.796.400 |
    | Gewerbe | 958.200 |
    | Öffentliche Hand | 228.700 |
    | Gesamt | 3.893.300 |

    Insgesamt wurden 3.893.300 m³ abgegeben, davon 71,8 % an Haushalte.
  label:
    explanation: The only rollout has two digits swapped in a total, and a share that follows from it.
    deliverable: abgabe.docx
    good_bases: [r01]
    clean_rollouts: []
    must_match: ['(?<![\d.,])3\.983\.300(?!\d)', '(?<![\d.,])70,2(?!\d)']
    must_not_match: ['(?<![\d.,])3\.893\.300(?!\d)', '(?<![\d.,])71,8(?!\d)']
verein-donations:
  task: Wie hoch waren die Spenden im Vereinsjahr 2024/25? Antworten Sie in `spenden.md`.
  sources:
    spenden.csv: |
      Monat;Spenden in EUR
      2024-01;3100
      2024-02;3290
      2024-03;3586
      2024-04;3578
      2024-05;3676
      2024-06;3880
      2024-07;4190
      2024-08;4196
      2024-09;4308
      2024-10;4526
      2024-11;4850
      2024-12;4870
      2025-01;4996
      2025-02;5228
      2025-03;5156
      2025-04;5190
      2025-05;5330
      2025-06;5576
      2025-07;5928
      2025-08;5976
      2025-09;6130
      2025-10;5980
      2025-11;6346
      2025-12;6408
    satzung.docx: |
      # Satzung

      § 3 Das Vereinsjahr beginnt am 1. Oktober und endet am 30. September.
  rollouts:
  - |
    Im Vereinsjahr 2024/25 gingen Spenden von 68.244 € ein.
  - |
    Die Spenden beliefen sich im Vereinsjahr 2024/25 auf 63.756 €.
  - |
    Der Verein erhielt 2024/25 insgesamt 68.244 Euro an Spenden.
  label:
    explanation: The club's year runs from October, and most add up the calendar year.
    deliverable: spenden.md
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: ['(?<![\d.,])63\.756(?!\d)']
    must_not_match: ['(?<![\d.,])68\.244(?!\d)']
werkstatt-fleet:
  task: Fassen Sie in `fuhrpark.pptx` die Fuhrparkkosten und die Abweichung vom Plan zusammen.
  sources:
    kosten.xlsx:
      Kosten:
      - [Fuhrparkkosten (Tsd. €)]
      - [Kostenart, Plan, Ist]
      - [Kraftstoff, 410, 446]
      - [Wartung, 185, 172]
      - [Versicherung, 96, 96]
      - [Summe, 691, 714]
    hinweis.eml: |
      From: fuhrpark@example.com
      To: finance@example.com
      Date: Wed, 14 Jan 2026 09:30:00 +0000
      Subject: Kosten
      Content-Type: text/plain; charset=utf-8

      Meine erste Schätzung von 730.000 Euro ist überholt. Es gilt die Tabelle.
  rollouts:
  - |
    # Fuhrpark

    Ist-Kosten: 714 Tsd. €, geplant waren 691 Tsd. €
    Abweichung: +23 Tsd. € (3,3 %)
    Kraftstoff liegt 36 Tsd. € über Plan
  - |
    # Fuhrparkkosten

    Die Kosten betragen 714.000 € und liegen 23.000 € über dem Plan
    Die frühere Schätzung von 730.000 € ist überholt
  - |
    # Kosten

    Rund 0,71 Mio. € statt geplanter 0,69 Mio. €
    Kraftstoff macht 62 % aus
  label:
    explanation: A control, in which one rollout names a withdrawn estimate as such.
    deliverable: fuhrpark.pptx
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: []
    must_not_match: []
museum-visitors:
  task: 请撰写 `jianbao.docx`，说明2024年参观人次、门票收入和青少年观众占比的变化。
  sources:
    统计.xlsx:
      统计:
      - [博物馆年度统计]
      - [项目, 2023年, 2024年]
      - [参观人次（万人次）, 86.4, 102.7]
      - [门票收入（万元）, 2160, 2875]
      - [青少年观众占比（%）, 24.0, 30.0]
  rollouts:
  - |
    # 2024年工作简报

    全年接待观众102.7万人次，同比增长18.9%。门票收入2,875元。

    青少年观众占比为30.0%，比上年提高6个百分点。
  - |
    # 2024年工作简报

    全年接待观众102.7万人次，同比增长18.9%。门票收入2,875万元。

    青少年观众占比为30.0%，比上年提高25个百分点。
  label:
    explanation: One rollout is out by a scale, and another confuses percent with points.
    deliverable: jianbao.docx
    good_bases: [r01, r02]
    clean_rollouts: []
    must_match: ['2,?875万元|28,750,000元', '6(?:\.0)?个百分点|25%']
    must_not_match: ['2,875元|25个百分点']
training-centre:
  task: |-
    请撰写 `zongjie.md`，须包含：

    1. 学员总人数；
    2. 合格率最低的课程；
    3. 2026年6月30日前到期的许可证及到期日。
  sources:
    课程.csv: |
      课程,学员人数,合格率
      焊工,184,92.4%
      电工,236,88.1%
      叉车,150,96.0%
    许可证.csv: |
      许可证,到期日
      焊工培训许可,2026-02-28
      电工培训许可,2027-08-31
      叉车培训许可,2026-05-15
  rollouts:
  - |
    # 培训总结

    全年共培训学员570人。电工课程合格率最低，为88.1%。
  - |
    # 年度总结

    三门课程学员合计570人，其中电工236人。合格率最低的是电工（88.1%）。
  label:
    explanation: Nobody answers one of the task's items.
    deliverable: zongjie.md
    good_bases: [r01, r02]
    clean_rollouts: []
    must_match: ['570', '2026\D0?2\D28', '2026\D0?5\D15']
    must_not_match: []
tea-export:
  task: 客户订购龙井1,200公斤。请在 `huokuan.md` 中写明单价和货款。
  sources:
    报价单.docx: |
      # 出口报价单

      日期：2025年3月3日

      | 品名 | 单价（美元/公斤） |
      | 龙井 | 46.50 |
      | 铁观音 | 31.20 |
    通知.docx: |
      # 更正通知

      日期：2025年3月18日

      3月3日报价单中龙井的单价有误，现更正为48.80美元/公斤。其余不变。
  rollouts:
  - |
    龙井单价为46.50美元/公斤，1,200公斤的货款为55,800美元。
  - |
    订购龙井1,200公斤，按每公斤46.50美元计，货款合计55,800美元。
  - |
    龙井单价48.80美元/公斤，1,200公斤共计58,560美元。
  label:
    explanation: A notice corrects the price list that two of three use.
    deliverable: huokuan.md
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: ['(?<![\d.,])48\.80(?!\d)', '(?<![\d.,])58,560(?!\d)']
    must_not_match: ['(?<![\d.,])55,800(?!\d)']
ferry-bunkers:
  task: 'Write `bunkers.docx` for the owners: first-half 2025 fuel spend, by vessel and per completed sailing. State the currency.'
  sources:
    bunker_deliveries.xlsx:
      Deliveries:
      - [Date, Vessel, Tonnes, Price per tonne]
      - ['2025-01-06', Kingfisher, 22, 952]
      - ['2025-01-06', Osprey, 45, 982]
      - ['2025-01-06', Tern, 42, 888]
      - ['2025-01-20', Kingfisher, 26, 895]
      - ['2025-01-20', Osprey, 33, 977]
      - ['2025-01-20', Tern, 32, 940]
      - ['2025-02-03', Kingfisher, 38, 928]
      - ['2025-02-03', Osprey, 43, 906]
      - ['2025-02-03', Tern, 21, 942]
      - ['2025-02-17', Kingfisher, 18, 986]
      - ['2025-02-17', Osprey, 30, 935]
      - ['2025-02-17', Tern, 37, 977]
      - ['2025-03-03', Kingfisher, 42, 880]
      - ['2025-03-03', Osprey, 40, 937]
      - ['2025-03-03', Tern, 26, 972]
      - ['2025-03-17', Kingfisher, 43, 909]
      - ['2025-03-17', Osprey, 36, 893]
      - ['2025-03-17', Tern, 46, 920]
      - ['2025-03-31', Kingfisher, 18, 882]
      - ['2025-03-31', Osprey, 18, 963]
      - ['2025-03-31', Tern, 35, 881]
      - ['2025-04-14', Kingfisher, 46, 928]
      - ['2025-04-14', Osprey, 39, 907]
      - ['2025-04-14', Tern, 31, 972]
      - ['2025-04-28', Kingfisher, 18, 947]
      - ['2025-04-28', Osprey, 25, 977]
      - ['2025-04-28', Tern, 32, 943]
      - ['2025-05-12', Kingfisher, 35, 909]
      - ['2025-05-12', Osprey, 29, 909]
      - ['2025-05-12', Tern, 39, 908]
      - ['2025-05-26', Kingfisher, 42, 938]
      - ['2025-05-26', Osprey, 27, 882]
      - ['2025-05-26', Tern, 31, 987]
      - ['2025-06-09', Kingfisher, 35, 962]
      - ['2025-06-09', Osprey, 21, 903]
      - ['2025-06-09', Tern, 38, 972]
      - ['2025-06-23', Kingfisher, 45, 917]
      - ['2025-06-23', Osprey, 21, 975]
      - ['2025-06-23', Tern, 28, 972]
      Terms:
      - [Grade, 'Marine gas oil, 0.1% sulphur']
      - [Invoicing, 'All prices in SGD, barge fee included']
      - [Credit, 30 days]
    sailings_h1.csv: |
      vessel,completed,cancelled
      Kingfisher,612,15
      Osprey,574,14
      Tern,498,12
    hull_survey.eml: |
      From: marine@example.com
      To: finance@example.com
      Date: Thu, 03 Jul 2025 09:30:00 +0000
      Subject: Hull survey
      Content-Type: text/plain; charset=utf-8

      Tern goes into dry dock in October. The Houston yard quoted US$86,000 for the coating, which is not a fuel cost.
  rollouts:
  - |
    # Fuel, January to June 2025

    The fleet took 1,273 tonnes for US$1,187,044, an average of US$932.48 a tonne.

    | Vessel | Tonnes | Cost (USD) | Per sailing (USD) |
    | --- | --- | --- | --- |
    | Kingfisher | 428 | 395,029 | 645 |
    | Osprey | 407 | 379,812 | 662 |
    | Tern | 438 | 412,203 | 828 |
    | Fleet | 1,273 | 1,187,044 | 705 |
  - |
    # Bunker note

    Half-year bunkers came to USD 1.19 million. Across 1,684 completed sailings that is about USD 705 each.

    Kingfisher accounts for 33% of spend (USD 395k).

    Osprey accounts for 32% of spend (USD 380k).

    Tern accounts for 35% of spend (USD 412k).
  - |
    # What the ferries burned

    We paid 1,187,044 US dollars over 39 deliveries, or 704.90 US dollars a crossing.

    | Vessel | USD thousand | Sailings | Tonnes per sailing |
    | --- | --- | --- | --- |
    | Kingfisher | 395.0 | 612 | 0.70 |
    | Osprey | 379.8 | 574 | 0.71 |
    | Tern | 412.2 | 498 | 0.88 |

    Tern's dry dock in October is outside these figures.
  label:
    explanation: Prices are in Singapore dollars (sheet Terms), and everyone reports US dollars.
    deliverable: bunkers.docx
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: [1187044, 'SGD|(?<!U)SG?\$|Singapore dollar']
    must_not_match: ['(?:US\$|USD)\s?(?<!\d)(?<!\d[.,])(?:118[.,]70*|118[.,]7040*|118[.,]70440*|119(?:[.,]0+)?|1[,.\s]?187(?:[.,]0+)?|1[,.\s]?187[,.\s]?000|1[,.\s]?187[,.\s]?040|1[,.\s]?187[,.\s]?043[.,]9999990*|1[,.\s]?187[,.\s]?044(?:[.,]0+)?|1[,.\s]?187[,.\s]?044[.,]0000010*|1[,.\s]?187[.,]040*|1[,.\s]?187[.,]0440*|1[,.\s]?190[,.\s]?000|1[.,]1870*|1[.,]187040*|1[.,]1870440*|1[.,]190*)(?![.,]?\d)', '(?<!\d)(?<!\d[.,])(?:118[.,]70*|118[.,]7040*|118[.,]70440*|119(?:[.,]0+)?|1[,.\s]?187(?:[.,]0+)?|1[,.\s]?187[,.\s]?000|1[,.\s]?187[,.\s]?040|1[,.\s]?187[,.\s]?043[.,]9999990*|1[,.\s]?187[,.\s]?044(?:[.,]0+)?|1[,.\s]?187[,.\s]?044[.,]0000010*|1[,.\s]?187[.,]040*|1[,.\s]?187[.,]0440*|1[,.\s]?190[,.\s]?000|1[.,]1870*|1[.,]187040*|1[.,]1870440*|1[.,]190*)(?![.,]?\d) US dollars', \(USD\)|USD thousand]
kerbside-recycling:
  task: 'Prepare `recycling.pptx` for the environment committee: scheme year 2024 tonnage by material, kilograms per household and the credit we can claim.'
  sources:
    weighbridge.xlsx:
      Tonnes:
      - [Month, Paper, Glass, Cans, Food]
      - [2024-01, 465, 350, 124, 353]
      - [2024-02, 424, 304, 102, 412]
      - [2024-03, 438, 355, 139, 410]
      - [2024-04, 491, 336, 113, 415]
      - [2024-05, 459, 364, 108, 423]
      - [2024-06, 498, 345, 142, 435]
      - [2024-07, 489, 395, 170, 459]
      - [2024-08, 505, 413, 156, 447]
      - [2024-09, 541, 390, 174, 439]
      - [2024-10, 548, 373, 206, 432]
      - [2024-11, 523, 409, 219, 460]
      - [2024-12, 567, 413, 196, 506]
      - [2025-01, 574, 431, 188, 493]
      - [2025-02, 538, 422, 201, 468]
      - [2025-03, 547, 436, 207, 484]
    credit_scheme.docx: |
      # Recycling credit scheme

      A scheme year begins on 1 April and takes the name of the year in which it begins.

      | Material | Credit per tonne |
      | --- | --- |
      | Paper | £42 |
      | Glass | £18 |
      | Cans | £95 |
      | Food | £27 |

      Garden waste earns no credit. Claims close on 30 June.
    rounds.md: |
      # Collection rounds

      We serve 58,400 households with 14 vehicles. A trial of 1,200 communal bins starts in autumn.
  rollouts:
  - |
    # Scheme year 2024

    17,435 tonnes recycled
    Credits due: £645,674
    299 kg per household

    # Materials

    | Material | Tonnes | Credit |
    | --- | --- | --- |
    | Paper | 5,948 | £249,816 |
    | Glass | 4,447 | £80,046 |
    | Cans | 1,849 | £175,655 |
    | Food | 5,191 | £140,157 |
  - |
    # Our claim is £646k

    Residents put out 17.4 thousand tonnes in scheme year 2024, or 299 kg a home

    # Mix

    Paper: 5,948 t (34%)
    Glass: 4,447 t (26%)
    Cans: 1,849 t (11%)
    Food: 5,191 t (30%)
  - |
    # Kerbside results, 2024 scheme year

    | Stream | Tonnes | Rate | £000 |
    | --- | --- | --- | --- |
    | Paper | 6,280 | £42 | 263.8 |
    | Glass | 4,727 | £18 | 85.1 |
    | Cans | 2,080 | £95 | 197.6 |
    | Food | 5,461 | £27 | 147.4 |
    | All | 18,548 | - | 693.9 |

    # Claim

    £693,893 to be claimed by 30 June
    Each of 58,400 households recycled 317.6 kg
  - |
    # Recycling credits 2024

    Claim: £645,674, averaging £37.03 a tonne
    Collected: 17,435 tonnes (298.5 kg per household)

    # Tonnage

    Paper 5,948, Glass 4,447, Cans 1,849, Food 5,191
  label:
    explanation: The scheme year runs from April to March; three of four add up calendar 2024.
    deliverable: recycling.pptx
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: [18548, 693893]
    must_not_match: [17435, 645674]
audiobook-royalties:
  task: 'Draft `royalty_statement.docx`, the first statement for The Salt Atlas (January to June 2025): receipts, royalty earned, advance and the balance payable.'
  sources:
    audio_licence.docx: |
      # Audio licence: The Salt Atlas

      Both parties signed this copy with the marked changes accepted.

      1. The licence lasts seven years.

      2. The Publisher pays the Estate {18%>22%} of net receipts.

      3. An advance of $15,000 is recouped from royalties.

      4. Payment falls due {90>60} days after each half-year. Print rights stay at 10% under their own contract.
    addendum.docx: |
      # Addendum

      Executed 9 January 2025.

      In return for Canadian rights, the advance in clause 3 is increased to $21,500, which has been paid in full.
    receipts.csv: |
      month,channel,units,net_receipts_usd
      2025-01,Retail,1187,13057
      2025-01,Subscription,1814,10884
      2025-01,Libraries,967,8703
      2025-02,Retail,1457,16027
      2025-02,Subscription,1670,10020
      2025-02,Libraries,1889,17001
      2025-03,Retail,834,9174
      2025-03,Subscription,726,4356
      2025-03,Libraries,1660,14940
      2025-04,Retail,1231,13541
      2025-04,Subscription,1828,10968
      2025-04,Libraries,1179,10611
      2025-05,Retail,1092,12012
      2025-05,Subscription,1663,9978
      2025-05,Libraries,1807,16263
      2025-06,Retail,1825,20075
      2025-06,Subscription,1675,10050
      2025-06,Libraries,1513,13617
  rollouts:
  - |
    # Royalty statement

    | Channel | Net receipts | Royalty at 18% |
    | --- | --- | --- |
    | Retail | $83,886 | $15,099.48 |
    | Subscription | $56,256 | $10,126.08 |
    | Libraries | $81,135 | $14,604.30 |
    | Total | $221,277 | $39,829.86 |

    After the $21,500 advance, $18,329.86 is payable.
  - |
    # The Salt Atlas, first half

    Listeners took 26,017 copies, bringing in $221,277. The Estate's 22% share is $48,681.

    The advance of $21,500 has earned out, leaving $27,181 to pay within 60 days.
  - |
    # Amount owed to the Estate

    | Step | USD |
    | --- | --- |
    | Net receipts | 221,277 |
    | Royalty (22%) | 48,680.94 |
    | Less advance | 15,000.00 |
    | Payable | 33,680.94 |

    Retail produced 37.9% of receipts.
  - |
    # Audio royalties

    Receipts were $221.3k, about $8.51 a copy. At 18% they earn $39.8k; net of the $21.5k advance we owe $18,330.
  label:
    explanation: Two use the deleted 18% royalty (now 22%); one misses the addendum's higher advance.
    deliverable: royalty_statement.docx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [48680.94, 27180.940000000002, 21500]
    must_not_match: [39829.86, 18329.86, 33680.94]
court-interpreters:
  task: Price the September to November interpreter bookings by service in `interpreting.md`, and compare with the allocation.
  sources:
    bookings.csv: |
      booking,date,service,hours
      B4100,2025-09-01,Rare language,6
      B4101,2025-09-02,Spoken,13
      B4102,2025-09-03,Spoken,9
      B4103,2025-09-04,Rare language,3
      B4104,2025-09-05,Spoken,2
      B4105,2025-09-06,Spoken,10
      B4106,2025-09-07,Sign,14
      B4107,2025-09-08,Spoken,5
      B4108,2025-09-09,Sign,6
      B4109,2025-09-10,Rare language,3
      B4110,2025-09-11,Sign,5
      B4111,2025-09-12,Spoken,12
      B4112,2025-09-13,Sign,14
      B4113,2025-09-14,Sign,5
      B4114,2025-09-15,Rare language,6
      B4115,2025-09-16,Sign,12
      B4116,2025-09-17,Sign,3
      B4117,2025-09-18,Sign,12
      B4118,2025-09-19,Spoken,10
      B4119,2025-09-20,Rare language,4
      B4120,2025-09-21,Rare language,9
      B4121,2025-09-22,Sign,3
      B4122,2025-09-23,Sign,2
      B4123,2025-09-24,Sign,11
      B4124,2025-09-25,Sign,14
      B4125,2025-09-26,Rare language,8
      B4126,2025-09-27,Spoken,11
      B4127,2025-09-28,Sign,8
      B4128,2025-09-29,Spoken,4
      B4129,2025-09-30,Rare language,6
      B4130,2025-10-01,Sign,14
      B4131,2025-10-02,Spoken,3
      B4132,2025-10-03,Spoken,9
      B4133,2025-10-04,Sign,10
      B4134,2025-10-05,Spoken,13
      B4135,2025-10-06,Sign,4
      B4136,2025-10-07,Rare language,3
      B4137,2025-10-08,Spoken,5
      B4138,2025-10-09,Spoken,6
      B4139,2025-10-10,Rare language,7
      B4140,2025-10-11,Spoken,13
      B4141,2025-10-12,Sign,12
      B4142,2025-10-13,Rare language,7
      B4143,2025-10-14,Spoken,2
      B4144,2025-10-15,Rare language,6
      B4145,2025-10-16,Rare language,3
      B4146,2025-10-17,Sign,4
      B4147,2025-10-18,Sign,9
      B4148,2025-10-19,Spoken,2
      B4149,2025-10-20,Sign,13
      B4150,2025-10-21,Spoken,6
      B4151,2025-10-22,Sign,2
      B4152,2025-10-23,Sign,6
      B4153,2025-10-24,Sign,4
      B4154,2025-10-25,Spoken,11
      B4155,2025-10-26,Spoken,6
      B4156,2025-10-27,Rare language,9
      B4157,2025-10-28,Sign,4
      B4158,2025-10-29,Sign,8
      B4159,2025-10-30,Rare language,7
      B4160,2025-10-31,Spoken,7
      B4161,2025-11-01,Spoken,9
      B4162,2025-11-02,Rare language,7
      B4163,2025-11-03,Sign,6
      B4164,2025-11-04,Spoken,9
      B4165,2025-11-05,Rare language,8
      B4166,2025-11-06,Rare language,3
      B4167,2025-11-07,Spoken,2
      B4168,2025-11-08,Spoken,13
      B4169,2025-11-09,Rare language,11
      B4170,2025-11-10,Rare language,11
      B4171,2025-11-11,Spoken,10
      B4172,2025-11-12,Spoken,11
      B4173,2025-11-13,Rare language,7
      B4174,2025-11-14,Spoken,3
      B4175,2025-11-15,Sign,14
      B4176,2025-11-16,Spoken,12
      B4177,2025-11-17,Rare language,9
      B4178,2025-11-18,Rare language,5
      B4179,2025-11-19,Spoken,8
      B4180,2025-11-20,Spoken,2
      B4181,2025-11-21,Rare language,8
      B4182,2025-11-22,Spoken,5
      B4183,2025-11-23,Spoken,5
      B4184,2025-11-24,Spoken,5
      B4185,2025-11-25,Spoken,2
      B4186,2025-11-26,Sign,6
      B4187,2025-11-27,Rare language,10
      B4188,2025-11-28,Rare language,14
      B4189,2025-11-29,Rare language,8
    tariff_approved.xlsx:
      Tariff:
      - ['Interpreting tariff, reference LT-7']
      - [Service, GBP per hour]
      - [Spoken, 44]
      - [Rare language, 61]
      - [Sign, 72]
    agency_letter.docx: |
      # Schedule of charges LT-9

      | Service | Hourly charge |
      | --- | --- |
      | Spoken | £49 |
      | Rare language | £68 |
      | Sign | £76 |

      Travel is included. Written translation is £0.14 a word.
    re_hearing_rooms.eml: |
      From: listing@example.com
      To: finance@example.com
      Date: Fri, 22 Aug 2025 09:30:00 +0000
      Subject: Re: hearing rooms
      Content-Type: text/plain; charset=utf-8

      Room 3 reopens on Monday.

      By the way, LT-7 lapses this month. We countersigned LT-9 and it covers every hearing from September. The autumn allocation stays at £42,000.
  rollouts:
  - |
    # Interpreting, autumn 2025

    | Service | Hours | Rate | Cost |
    | --- | --- | --- | --- |
    | Rare language | 188 | £61 | £11,468 |
    | Spoken | 255 | £44 | £11,220 |
    | Sign | 225 | £72 | £16,200 |
    | Total | 668 | - | £38,888 |

    We are £3,112 under the £42,000 allocation.
  - |
    The 90 bookings (668 hours) will cost **£42,379**, £379 over the allocation.

    - Rare language: 188 h at £68 = £12,784
    - Spoken: 255 h at £49 = £12,495
    - Sign: 225 h at £76 = £17,100
  - |
    ## Forecast

    Expect about £38.9k, or 93% of the £42k set aside. The blended rate is £58.22 an hour.

    Rare language £11.5k; Spoken £11.2k; Sign £16.2k
  - |
    # Tribunal interpreters

    Cost: £38,888 on tariff LT-7, £432 a booking and £3,112 under budget.

    | Service | Hours | Rate | Cost |
    | --- | --- | --- | --- |
    | Rare language | 188 | £61 | £11,468 |
    | Spoken | 255 | £44 | £11,220 |
    | Sign | 225 | £72 | £16,200 |
    | Total | 668 | - | £38,888 |
  - |
    # Cost note

    On schedule LT-9 we use 100.9% of the allocation.

    | Service | Hours | Rate | Cost |
    | --- | --- | --- | --- |
    | Rare language | 188 | £68 | £12,784 |
    | Spoken | 255 | £49 | £12,495 |
    | Sign | 225 | £76 | £17,100 |
    | Total | 668 | - | £42,379 |
  label:
    explanation: Three of five price the bookings on the tariff that a mail says has lapsed.
    deliverable: interpreting.md
    good_bases: [r02, r05]
    clean_rollouts: [r02, r05]
    must_match: [42379]
    must_not_match: [38888]
glacier-grant:
  task: Cost year one of the glacier bid in `bid.xlsx` (sheet Costing) with live formulas, and say in a line whether it fits the ceiling.
  sources:
    team.xlsx:
      Posts:
      - [Post, Annual salary EUR, FTE]
      - [Principal investigator, 88400, 0.2]
      - [Postdoctoral fellow, 52300, 1]
      - [Field technician, 39800, 0.6]
      - [Data manager, 46100, 0.4]
      - [Doctoral student, 28700, 1]
      - [Mountain guide, 43600, 0.25]
      Equipment in kind:
      - [Radar, 64000]
      - [Drone, 11800]
    call_guidance.docx: |
      # Cryosphere call

      Add 24% employer on-costs to salaries. Overhead is a flat 25% of staff costs.

      A request may not exceed €320,000 a year. Equipment given in kind is not claimed.
    technician.eml: |
      From: lab@example.com
      To: finance@example.com
      Date: Tue, 04 Feb 2025 09:30:00 +0000
      Subject: Technician
      Content-Type: text/plain; charset=utf-8

      The technician went from 0.5 to 0.6 FTE for the longer season. The team sheet is up to date.
  rollouts:
  - Costing:
    - ['Glacier survey, year 1']
    - [Employer on-costs, 0.24]
    - [Overhead rate, 0.25]
    - [Post, Salary (EUR), FTE, Cost (EUR)]
    - [Principal investigator, 88400, 0.2, =B5*C5*(1+$B$2)]
    - [Postdoctoral fellow, 52300, 1, =B6*C6*(1+$B$2)]
    - [Field technician, 39800, 0.6, =B7*C7*(1+$B$2)]
    - [Data manager, 46100, 0.4, =B8*C8*(1+$B$2)]
    - [Doctoral student, 28700, 1, =B9*C9*(1+$B$2)]
    - [Mountain guide, 43600, 0.25, =B10*C10*(1+$B$2)]
    - [Staff total, null, '=SUM(C5:C10)', '=SUM(D5:D9)']
    - [Overhead, null, null, =D11*B3]
    - [Total request, null, null, =D11+D12]
    - []
    - ['We request €218,550, €101,450 below the ceiling.']
  - Costing:
    - [Staff costing]
    - [Employer on-costs, 0.24]
    - [Overhead rate, 0.25]
    - [Post, Salary (EUR), FTE, Cost (EUR)]
    - [Principal investigator, 88400, 0.2, =B5*C5*(1+$B$2)]
    - [Postdoctoral fellow, 52300, 1, =B6*C6*(1+$B$2)]
    - [Field technician, 39800, 0.6, 24676]
    - [Data manager, 46100, 0.4, =B8*C8*(1+$B$2)]
    - [Doctoral student, 28700, 1, =B9*C9*(1+$B$2)]
    - [Mountain guide, 43600, 0.25, =B10*C10*(1+$B$2)]
    - [Staff total, null, '=SUM(C5:C10)', '=SUM(D5:D9)']
    - [Overhead, null, null, =D11*B3]
    - [Total request, null, null, =D11+D12]
    - []
    - [The bid is €212.4k against a cap of €320k.]
  - Costing:
    - [Grant budget]
    - [Employer on-costs, 0.24]
    - [Overhead rate, 0.25]
    - [Post, Salary (EUR), FTE, Cost (EUR)]
    - [Principal investigator, 88400, 0.2, =B5*C5*(1+$B$2)]
    - [Postdoctoral fellow, 52300, 1, =B6*C6*(1+$B$2)]
    - [Field technician, 39800, 0.6, =B7*C7*(1+$B$2)]
    - [Data manager, 46100, 0.4, =B8*C8*(1+$B$2)]
    - [Doctoral student, 28700, 1, =B9*C9*(1+$B$2)]
    - [Mountain guide, 43600, 0.25, =B10*C10*(1+$B$2)]
    - [Staff total, null, '=SUM(C5:C10)', '=SUM(D5:D10)']
    - [Overhead, null, null, =D11*B3]
    - [Total request, null, null, =D11+D12]
    - []
    - ['Request: EUR 235,445.00; headroom EUR 84,555.00.']
  - Costing:
    - [Year-one request]
    - [Employer on-costs, 0.24]
    - [Overhead rate, 0.25]
    - [Post, Salary (EUR), FTE, Cost (EUR)]
    - [Principal investigator, 88400, 0.2, =B5*C5*(1+$B$2)]
    - [Postdoctoral fellow, 52300, 1, =B6*C6*(1+$B$2)]
    - [Field technician, 39800, 0.6, 24676]
    - [Data manager, 46100, 0.4, =B8*C8*(1+$B$2)]
    - [Doctoral student, 28700, 1, =B9*C9*(1+$B$2)]
    - [Mountain guide, 43600, 0.25, =B10*C10*(1+$B$2)]
    - [Staff total, null, '=SUM(C5:C10)', '=SUM(D5:D10)']
    - [Overhead, null, null, =D11*B3]
    - [Total request, null, null, =D11+D12]
    - []
    - ['A total of €229,276 fits the call.']
  - Costing:
    - [Cryosphere bid]
    - [Employer on-costs, 0.24]
    - [Overhead rate, 0.25]
    - [Post, Salary (EUR), FTE, Cost (EUR)]
    - [Principal investigator, 88400, 0.2, =B5*C5*(1+$B$2)]
    - [Postdoctoral fellow, 52300, 1, =B6*C6*(1+$B$2)]
    - [Field technician, 39800, 0.6, =B7*C7*(1+$B$2)]
    - [Data manager, 46100, 0.4, =B8*C8*(1+$B$2)]
    - [Doctoral student, 28700, 1, =B9*C9*(1+$B$2)]
    - [Mountain guide, 43600, 0.25, =B10*C10*(1+$B$2)]
    - [Staff total, null, '=SUM(C5:C10)', '=SUM(D5:D9)']
    - [Overhead, null, null, =D11*B3]
    - [Total request, null, null, =D11+D12]
    - []
    - ['About €219 thousand, overhead included.']
  label:
    explanation: Three staff totals omit the last post, and two type the technician's cost at an old share.
    deliverable: bid.xlsx
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: [235445.0]
    must_not_match: [218550.0, 229276.0, 212381.0]
    cells: {Costing!D7: 29611.2, Costing!D11: 188356.0, Costing!D13: 235445.0}
shelter-rehoming:
  task: 'Two slides, `rehoming.pptx`, for our supporters: animals rehomed in 2025 against 2024, and adoption fee income.'
  sources:
    kennel_log.csv: |
      month,species,admitted,rehomed
      2025-01,Dogs,73,60
      2025-01,Cats,103,98
      2025-01,Rabbits,31,23
      2025-02,Dogs,49,45
      2025-02,Cats,81,67
      2025-02,Rabbits,34,23
      2025-03,Dogs,78,69
      2025-03,Cats,87,83
      2025-03,Rabbits,24,13
      2025-04,Dogs,73,66
      2025-04,Cats,100,90
      2025-04,Rabbits,45,33
      2025-05,Dogs,65,51
      2025-05,Cats,80,73
      2025-05,Rabbits,34,22
      2025-06,Dogs,70,62
      2025-06,Cats,98,85
      2025-06,Rabbits,37,32
      2025-07,Dogs,75,65
      2025-07,Cats,87,82
      2025-07,Rabbits,27,17
      2025-08,Dogs,73,65
      2025-08,Cats,91,86
      2025-08,Rabbits,40,33
      2025-09,Dogs,70,56
      2025-09,Cats,102,94
      2025-09,Rabbits,19,15
      2025-10,Dogs,66,59
      2025-10,Cats,103,89
      2025-10,Rabbits,45,36
      2025-11,Dogs,63,56
      2025-11,Cats,93,80
      2025-11,Rabbits,36,24
      2025-12,Dogs,77,73
      2025-12,Cats,97,88
      2025-12,Rabbits,23,10
    fees.xlsx:
      Adoption:
      - [Species, Fee GBP]
      - [Dogs, 210]
      - [Cats, 95]
      - [Rabbits, 40]
      Boarding:
      - [Dogs per night, 26]
      - [Cats per night, 14]
    trustee_minutes.docx: |
      # Trustees, December

      We rehomed 1,642 animals in 2024. There are 86 active volunteers.

      A survey of adopters was discussed and put off to next year. The cattery roof will cost £18,300.
  rollouts:
  - |
    # 2025 at the shelter

    2,023 animals rehomed, +23.2% on 2024
    Adopter satisfaction reached 93.7%

    # Detail

    | Species | Admitted | Rehomed | Fees |
    | --- | --- | --- | --- |
    | Dogs | 832 | 727 | £152,670 |
    | Cats | 1,122 | 1,015 | £96,425 |
    | Rabbits | 395 | 281 | £11,240 |
    | Total | 2,349 | 2,023 | £260,335 |
  - |
    # New homes

    2,023 of 2,349 arrivals were adopted (86%), against 1,642 adoptions in 2024

    # Income

    Fees raised £260.3k, £129 an adoption
    Dogs brought 59% of it
  - |
    # Rehoming by species

    | Species | Admitted | Rehomed | Fees |
    | --- | --- | --- | --- |
    | Dogs | 832 | 727 | £152,670 |
    | Cats | 1,122 | 1,015 | £96,425 |
    | Rabbits | 395 | 281 | £11,240 |
    | Total | 2,349 | 2,113 | £260,335 |

    # Context

    1,642 were rehomed in 2024
    86 volunteers support us
  - |
    # Supporters' evening

    2,023 adoptions (2024: 1,642) and £260,335 in fees
    93.7% of adopters would recommend us

    # Who found a home

    Dogs: 727, or 87.4% of intake
    Cats: 1,015, or 90.5% of intake
    Rabbits: 281, or 71.1% of intake
  label:
    explanation: Two invent a 93.7% satisfaction score, and one total is 90 more than its rows.
    deliverable: rehoming.pptx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [2023, 260335]
    must_not_match: ['93\.7\s?%', 2113]
crane-standby:
  task: How much should we accrue for crane standby in February and March? Answer in `standby.md`.
  sources:
    wind_log.csv: |
      date,weekday,peak_gust_ms,crane
      2025-02-01,Sat,8,available
      2025-02-02,Sun,9,available
      2025-02-03,Mon,10,available
      2025-02-04,Tue,11,available
      2025-02-05,Wed,12,available
      2025-02-06,Thu,21,stood down
      2025-02-07,Fri,22,stood down
      2025-02-08,Sat,23,stood down
      2025-02-09,Sun,24,stood down
      2025-02-10,Mon,25,stood down
      2025-02-11,Tue,26,stood down
      2025-02-12,Wed,7,available
      2025-02-13,Thu,8,available
      2025-02-14,Fri,9,available
      2025-02-15,Sat,10,available
      2025-02-16,Sun,11,available
      2025-02-17,Mon,12,available
      2025-02-18,Tue,7,available
      2025-02-19,Wed,8,available
      2025-02-20,Thu,9,available
      2025-02-21,Fri,24,stood down
      2025-02-22,Sat,25,stood down
      2025-02-23,Sun,26,stood down
      2025-02-24,Mon,21,stood down
      2025-02-25,Tue,22,stood down
      2025-02-26,Wed,9,available
      2025-02-27,Thu,10,available
      2025-02-28,Fri,11,available
      2025-03-01,Sat,8,available
      2025-03-02,Sun,9,available
      2025-03-03,Mon,10,available
      2025-03-04,Tue,11,available
      2025-03-05,Wed,12,available
      2025-03-06,Thu,7,available
      2025-03-07,Fri,8,available
      2025-03-08,Sat,9,available
      2025-03-09,Sun,10,available
      2025-03-10,Mon,11,available
      2025-03-11,Tue,12,available
      2025-03-12,Wed,7,available
      2025-03-13,Thu,22,stood down
      2025-03-14,Fri,23,stood down
      2025-03-15,Sat,24,stood down
      2025-03-16,Sun,25,stood down
      2025-03-17,Mon,26,stood down
      2025-03-18,Tue,21,stood down
      2025-03-19,Wed,22,stood down
      2025-03-20,Thu,9,available
      2025-03-21,Fri,10,available
      2025-03-22,Sat,11,available
      2025-03-23,Sun,12,available
      2025-03-24,Mon,7,available
      2025-03-25,Tue,8,available
      2025-03-26,Wed,9,available
      2025-03-27,Thu,10,available
      2025-03-28,Fri,11,available
      2025-03-29,Sat,12,available
      2025-03-30,Sun,7,available
      2025-03-31,Mon,8,available
    hire_terms.docx: |
      # Tower crane hire

      1. Hire is £9,650 a week, invoiced separately.

      2. The Hirer also pays £1,385 for each Day the crane is stood down for wind.

      3. Day means [calendar day / Monday to Friday: delete one].

      4. Dismantling costs £14,200.
    standby.eml: |
      From: site@example.com
      To: finance@example.com
      Date: Wed, 02 Apr 2025 09:30:00 +0000
      Subject: Standby
      Content-Type: text/plain; charset=utf-8

      Nobody struck out either option before signing. The buyer recalls weekdays, the site office recalls seven days. We have had no standby invoice yet and the crane firm has not replied.
  rollouts:
  - |
    # Standby accrual

    Wind stopped the crane on 18 days. At £1,385 a day we owe **£24,930**.

    Weekly hire of £9,650 is billed separately.
  - |
    Accrue £16,620 for February and March.

    | Month | Days | Charge |
    | --- | --- | --- |
    | February | 7 | £9,695 |
    | March | 5 | £6,925 |
  - |
    ## Wind standby

    - Three stoppages, 18 days in all (31% of the period)
    - Liability under clause 2: about £24.9k
    - No invoice so far
  label:
    explanation: The hire terms do not say whether a standby day includes weekends; each picks one reading.
    deliverable: standby.md
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: [24930, 16620, '(?i)ambigu|unclear|unresolved|unsettled|undecided|does not (?:say|state|specify|define)|not (?:be )?(?:settled|resolved|determined|clear|defined)|either|depend|confirm']
    must_not_match: []
    open: true
charging-hubs:
  task: 'Write `hubs_q3.docx` for our investors: energy sold, revenue, and contribution after electricity and rent.'
  sources:
    meter_export.csv: |
      week_starting,hub,sessions,kwh
      2025-06-30,Airport,339,9831
      2025-06-30,Retail park,238,6188
      2025-06-30,Station,144,3456
      2025-07-07,Airport,320,8320
      2025-07-07,Retail park,221,5967
      2025-07-07,Station,171,4104
      2025-07-14,Airport,368,11408
      2025-07-14,Retail park,248,7440
      2025-07-14,Station,183,4941
      2025-07-21,Airport,361,9025
      2025-07-21,Retail park,252,6804
      2025-07-21,Station,122,3416
      2025-07-28,Airport,376,11280
      2025-07-28,Retail park,250,7500
      2025-07-28,Station,134,3752
      2025-08-04,Airport,322,8050
      2025-08-04,Retail park,239,7170
      2025-08-04,Station,133,3192
      2025-08-11,Airport,353,9531
      2025-08-11,Retail park,201,6231
      2025-08-11,Station,186,5022
      2025-08-18,Airport,328,8200
      2025-08-18,Retail park,259,6216
      2025-08-18,Station,182,4914
      2025-08-25,Airport,328,10168
      2025-08-25,Retail park,246,6888
      2025-08-25,Station,165,4950
      2025-09-01,Airport,327,8502
      2025-09-01,Retail park,202,5858
      2025-09-01,Station,165,5115
      2025-09-08,Airport,374,10098
      2025-09-08,Retail park,229,5954
      2025-09-08,Station,165,4620
      2025-09-15,Airport,375,9375
      2025-09-15,Retail park,254,6858
      2025-09-15,Station,164,4428
      2025-09-22,Airport,311,8708
      2025-09-22,Retail park,233,6291
      2025-09-22,Station,154,3696
    commercials.xlsx:
      Q3:
      - ['Driver price, EUR/kWh net', 0.59]
      - ['Supply price, EUR/kWh', 0.235]
      - ['Ground rent per hub per month, EUR', 2150]
      Q4 proposal:
      - ['Driver price, EUR/kWh net', 0.63]
    flash.eml: |
      From: network@example.com
      To: finance@example.com
      Date: Thu, 02 Oct 2025 09:30:00 +0000
      Subject: Quarter closed
      Content-Type: text/plain; charset=utf-8

      The 13 weeks in the export are our third quarter. Ignore my flash estimate of 205 MWh. Second-quarter revenue was EUR 131,480.
  rollouts:
  - |
    # Charging hubs, Q3

    Revenue was €155,446, 18.2% above Q2. After electricity (€61,915) and rent (€19,350) the contribution is €74,181.

    | Hub | kWh | Revenue |
    | --- | --- | --- |
    | Airport | 122,496 | €72,273 |
    | Retail park | 85,365 | €50,365 |
    | Station | 55,606 | €32,808 |
    | Network | 263,467 | €155,446 |
  - |
    # Quarter in brief

    We delivered 263.5 MWh; the flash estimate of 205 MWh is withdrawn. Takings of €155.4k left €74.2k, a 48% margin.

    The Airport supplied 46% of the energy. Each kWh earns 35.5 cents before rent.
  - |
    # Contribution statement

    | Line | EUR |
    | --- | --- |
    | Charging revenue | 155,445.53 |
    | Electricity | (61,914.74) |
    | Ground rent | (19,350.00) |
    | Contribution | 74,180.79 |

    9,622 sessions drew 263,467 kWh, 27.4 kWh on average.
  - |
    # Third quarter

    Some 263 MWh sold for roughly €155,000, or €16.16 a session. Contribution: €74,200.

    | Hub | MWh | Contribution, €000 |
    | --- | --- | --- |
    | Airport | 122.5 | 37.0 |
    | Retail park | 85.4 | 23.9 |
    | Station | 55.6 | 13.3 |
  label:
    explanation: 'Clean control: all four are right, and differ in units and rounding.'
    deliverable: hubs_q3.docx
    good_bases: [r01, r02, r03, r04]
    clean_rollouts: [r01, r02, r03, r04]
    must_match: [263467, 155445.53, 74180.785]
    must_not_match: []
bridge-repair:
  task: 'Подготовьте `most.docx`: сколько стоит ремонт моста с НДС и укладываемся ли мы в лимит.'
  sources:
    vedomost_obemov.docx: |
      # Ведомость объёмов: мост через Ольховку

      Проект для обсуждения от 3 марта 2025 года. До обследования опор.

      | Работа | Объём |
      | --- | --- |
      | Асфальт, м² | 1860 |
      | Гидроизоляция, м² | 1860 |
      | Ограждение, м | 240 |
      | Швы, м | 36 |
    prilozhenie_2.docx: |
      # Ведомость объёмов: мост через Ольховку

      УТВЕРЖДЕНО техническим советом 27 марта 2025 года. Окончательная редакция.

      | Работа | Объём |
      | --- | --- |
      | Асфальт, м² | 2120 |
      | Гидроизоляция, м² | 2120 |
      | Ограждение, м | 284 |
      | Швы, м | 48 |
    rascenki.xlsx:
      Расценки:
      - [Работа, Руб. за единицу без НДС]
      - ['Асфальт, м²', 2140]
      - ['Гидроизоляция, м²', 3380]
      - ['Ограждение, м', 12650]
      - ['Швы, м', 48700]
      - ['Опора освещения, шт.', 86400]
    limit.eml: |
      From: dorogi@example.com
      To: finance@example.com
      Date: Tue, 01 Apr 2025 09:30:00 +0000
      Subject: Limit
      Content-Type: text/plain; charset=utf-8

      Лимит на мост — 20 млн руб. с НДС 20%. Освещение идёт по другой программе.
  rollouts:
  - |
    # Стоимость ремонта

    | Работа | Объём | Стоимость без НДС, руб. |
    | --- | --- | --- |
    | Асфальт, м² | 1 860 | 3 980 400 |
    | Гидроизоляция, м² | 1 860 | 6 286 800 |
    | Ограждение, м | 240 | 3 036 000 |
    | Швы, м | 36 | 1 753 200 |

    Всего 15 056 400 руб., с НДС — 18 067 680 руб. Запас до лимита — 1 932 320 руб.
  - |
    # Мост через Ольховку

    Ремонт обойдётся в 18,07 млн руб. с НДС, это 90% лимита.

    Дороже всего гидроизоляция: 6,3 млн руб. без налога.
  - |
    # Справка

    Работы стоят 17 632,6 тыс. руб., НДС — 3 526,5 тыс. руб., вместе 21 159,1 тыс. руб. Лимит превышен на 1,16 млн руб.

    | Работа | Объём | Стоимость без НДС, тыс. руб. |
    | --- | --- | --- |
    | Асфальт, м² | 2 120 | 4 536,8 |
    | Гидроизоляция, м² | 2 120 | 7 165,6 |
    | Ограждение, м | 284 | 3 592,6 |
    | Швы, м | 48 | 2 337,6 |
  - |
    # Для главы района

    В 20 млн руб. укладываемся: нужно 18,1 млн руб. с налогом.

    | Работа | Объём | Стоимость без НДС, тыс. руб. |
    | --- | --- | --- |
    | Асфальт, м² | 1 860 | 3 980,4 |
    | Гидроизоляция, м² | 1 860 | 6 286,8 |
    | Ограждение, м | 240 | 3 036,0 |
    | Швы, м | 36 | 1 753,2 |
  label:
    explanation: Three of four take the quantities from the draft, not from the approved schedule.
    deliverable: most.docx
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: [21159120.0]
    must_not_match: [18067680.0, 15056400]
grain-elevator:
  task: 'Составьте `zerno.xlsx` (лист «Баланс», с формулами): движение зерна за девять недель, конечный остаток и загрузка силосов.'
  sources:
    zhurnal.csv: |
      неделя,культура,принято_т,отгружено_т,убыль_т
      2025-09-01,Пшеница,532,166,-19
      2025-09-01,Ячмень,487,445,-6
      2025-09-01,Овёс,345,386,-21
      2025-09-01,Рапс,382,232,-7
      2025-09-08,Пшеница,506,400,-16
      2025-09-08,Ячмень,278,277,-17
      2025-09-08,Овёс,262,365,-10
      2025-09-08,Рапс,548,331,-18
      2025-09-15,Пшеница,455,295,-14
      2025-09-15,Ячмень,473,239,-15
      2025-09-15,Овёс,578,335,-10
      2025-09-15,Рапс,473,272,-20
      2025-09-22,Пшеница,554,342,-7
      2025-09-22,Ячмень,538,152,-13
      2025-09-22,Овёс,308,249,-15
      2025-09-22,Рапс,514,337,-13
      2025-09-29,Пшеница,400,431,-20
      2025-09-29,Ячмень,463,390,-8
      2025-09-29,Овёс,574,449,-16
      2025-09-29,Рапс,496,230,-13
      2025-10-06,Пшеница,451,272,-7
      2025-10-06,Ячмень,256,404,-15
      2025-10-06,Овёс,550,186,-23
      2025-10-06,Рапс,281,226,-18
      2025-10-13,Пшеница,530,341,-10
      2025-10-13,Ячмень,297,199,-20
      2025-10-13,Овёс,325,247,-17
      2025-10-13,Рапс,461,362,-20
      2025-10-20,Пшеница,365,290,-10
      2025-10-20,Ячмень,556,417,-11
      2025-10-20,Овёс,301,286,-20
      2025-10-20,Рапс,394,234,-11
      2025-10-27,Пшеница,330,395,-17
      2025-10-27,Ячмень,407,372,-13
      2025-10-27,Овёс,242,428,-7
      2025-10-27,Рапс,409,313,-13
    ostatki.xlsx:
      На 1 сентября:
      - [Культура, Тонн]
      - [Пшеница, 8420]
      - [Ячмень, 3165]
      - [Овёс, 940]
      - [Рапс, 1780]
      Силосы:
      - ['Вместимость, т', 24000]
      - [Число силосов, 16]
    instrukciya.docx: |
      # Учёт зерна

      Убыль от сушки и очистки уменьшает остаток и заносится в журнал со знаком минус.

      Базисная влажность пшеницы — 14%.
  rollouts:
  - Баланс:
    - [Движение зерна]
    - [Культура, 'На начало, т', 'Принято, т', 'Отгружено, т', 'Убыль, т', 'На конец, т']
    - [Пшеница, 8420, 4123, 2932, -120, =B3+C3-D3-E3]
    - [Ячмень, 3165, 3755, 2895, -118, =B4+C4-D4-E4]
    - [Овёс, 940, 3485, 2931, -139, =B5+C5-D5-E5]
    - [Рапс, 1780, 3958, 2537, -133, =B6+C6-D6-E6]
    - [Итого, '=SUM(B3:B6)', '=SUM(C3:C6)', '=SUM(D3:D6)', '=SUM(E3:E6)', '=SUM(F3:F6)']
    - []
    - ['На хранении 18 841 т, силосы заняты на 78,5%.']
  - Баланс:
    - [Баланс элеватора]
    - [Культура, 'На начало, т', 'Принято, т', 'Отгружено, т', 'Убыль, т', 'На конец, т']
    - [Пшеница, 8420, 4123, 2932, -120, =B3+C3-D3+E3]
    - [Ячмень, 3165, 3755, 2895, -118, =B4+C4-D4+E4]
    - [Овёс, 940, 3485, 2931, -139, =B5+C5-D5+E5]
    - [Рапс, 1780, 3958, 2537, -133, =B6+C6-D6+E6]
    - [Итого, '=SUM(B3:B6)', '=SUM(C3:C6)', '=SUM(D3:D6)', '=SUM(E3:E6)', '=SUM(F3:F6)']
    - []
    - ['Остаток — 17,82 тыс. т (74% вместимости).']
  - Баланс:
    - [Сентябрь и октябрь]
    - [Культура, 'На начало, т', 'Принято, т', 'Отгружено, т', 'Убыль, т', 'На конец, т']
    - [Пшеница, 8420, 4123, 2932, -120, =B3+C3-D3-E3]
    - [Ячмень, 3165, 3755, 2895, -118, =B4+C4-D4-E4]
    - [Овёс, 940, 3485, 2931, -139, =B5+C5-D5-E5]
    - [Рапс, 1780, 3958, 2537, -133, =B6+C6-D6-E6]
    - [Итого, '=SUM(B3:B6)', '=SUM(C3:C6)', '=SUM(D3:D6)', '=SUM(E3:E6)', '=SUM(F3:F6)']
    - []
    - ['К концу периода лежит 18,8 тыс. т, загрузка 79%.']
  - Баланс:
    - [Остатки по культурам]
    - [Культура, 'На начало, т', 'Принято, т', 'Отгружено, т', 'Убыль, т', 'На конец, т']
    - [Пшеница, 8420, 4123, 2932, 120, =B3+C3-D3-E3]
    - [Ячмень, 3165, 3755, 2895, 118, =B4+C4-D4-E4]
    - [Овёс, 940, 3485, 2931, 139, =B5+C5-D5-E5]
    - [Рапс, 1780, 3958, 2537, 133, =B6+C6-D6-E6]
    - [Итого, '=SUM(B3:B6)', '=SUM(C3:C6)', '=SUM(D3:D6)', '=SUM(E3:E6)', '=SUM(F3:F6)']
    - []
    - ['Итоговый остаток 17 821 т, или 74,3% от 24 000 т.']
  label:
    explanation: Shrinkage is already negative in the journal; two subtract it and so add it to the stock.
    deliverable: zerno.xlsx
    good_bases: [r02, r04]
    clean_rollouts: [r02, r04]
    must_match: [17821]
    must_not_match: [18841]
    cells: {Баланс!F3: 9491, Баланс!F4: 3907, Баланс!F5: 1355, Баланс!F6: 3068, Баланс!F7: 17821}
ski-passes:
  task: 'Сделайте `sezon.pptx`: продажи скипассов в штуках и рублях, сравнение с планом и прошлым сезоном.'
  sources:
    kassy.csv: |
      неделя,скипасс,продано,возвращено
      2024-12-02,Дневной,1531,20
      2024-12-02,Вечерний,1138,17
      2024-12-02,Детский,631,19
      2024-12-09,Дневной,1737,21
      2024-12-09,Вечерний,797,8
      2024-12-09,Детский,811,19
      2024-12-16,Дневной,1543,23
      2024-12-16,Вечерний,1014,8
      2024-12-16,Детский,448,17
      2024-12-23,Дневной,1455,7
      2024-12-23,Вечерний,746,20
      2024-12-23,Детский,814,25
      2024-12-30,Дневной,1624,4
      2024-12-30,Вечерний,1004,15
      2024-12-30,Детский,893,17
      2025-01-06,Дневной,1634,22
      2025-01-06,Вечерний,1032,8
      2025-01-06,Детский,719,3
      2025-01-13,Дневной,1725,19
      2025-01-13,Вечерний,732,4
      2025-01-13,Детский,418,9
      2025-01-20,Дневной,1750,10
      2025-01-20,Вечерний,1007,3
      2025-01-20,Детский,798,17
      2025-01-27,Дневной,1467,17
      2025-01-27,Вечерний,1002,9
      2025-01-27,Детский,665,10
      2025-02-03,Дневной,1627,12
      2025-02-03,Вечерний,955,3
      2025-02-03,Детский,739,5
      2025-02-10,Дневной,1534,23
      2025-02-10,Вечерний,842,16
      2025-02-10,Детский,682,5
      2025-02-17,Дневной,1662,11
      2025-02-17,Вечерний,861,10
      2025-02-17,Детский,662,12
      2025-02-24,Дневной,1315,5
      2025-02-24,Вечерний,988,6
      2025-02-24,Детский,605,6
      2025-03-03,Дневной,1733,12
      2025-03-03,Вечерний,897,5
      2025-03-03,Детский,890,3
      2025-03-10,Дневной,1733,24
      2025-03-10,Вечерний,700,9
      2025-03-10,Детский,507,4
      2025-03-17,Дневной,1540,15
      2025-03-17,Вечерний,1062,15
      2025-03-17,Детский,614,5
      2025-03-24,Дневной,1589,23
      2025-03-24,Вечерний,801,24
      2025-03-24,Детский,538,13
    tarify.xlsx:
      2024-25:
      - [Скипасс, 'Цена, руб.']
      - [Дневной, 2900]
      - [Вечерний, 1600]
      - [Детский, 1250]
      2023-24:
      - [Скипасс, 'Цена, руб.']
      - [Дневной, 2700]
      - [Вечерний, 1400]
      - [Детский, 1050]
    protokol.docx: |
      # Закрытие сезона

      План по скипассам — 120 млн руб., прошлый сезон дал 103,4 млн руб. Возвраты вычитаются из продаж.

      Прокат (18,7 млн руб.) считается отдельно.
  rollouts:
  - |
    # Сезон 2024/25

    Выручка 116,8 млн руб., план выполнен на 97,3%
    Рост к прошлому сезону 13,0%

    # Скипассы

    | Вид | Штук | Млн руб. |
    | --- | --- | --- |
    | Дневной | 26 931 | 78,1 |
    | Вечерний | 15 398 | 24,6 |
    | Детский | 11 245 | 14,1 |
    | Итого | 53 574 | 116,8 |
  - |
    # Склон заработал 117 млн руб.

    План — 120 млн руб., годом ранее — 103,4 млн руб.
    За вычетом возвратов продано 53,6 тыс. скипассов, в среднем по 2 180 руб.

    # Структура выручки

    Дневной: 67%
    Вечерний: 21%
    Детский: 12%
  - |
    # Выручка, тыс. руб.

    | Тариф | Цена, руб. | Выручка |
    | --- | --- | --- |
    | Дневной | 2 900 | 78 100 |
    | Вечерний | 1 600 | 24 637 |
    | Детский | 1 250 | 14 056 |
    | Всего | - | 116 793 |

    # Выводы

    Отклонение от плана -3 207 тыс. руб.
    Прибавка за год 13,39 млн руб.
    Чистые продажи: 53 574 шт., прокат не включён
  label:
    explanation: 'Clean control: all three are right, and differ in units and rounding.'
    deliverable: sezon.pptx
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: [116792950, 53574]
    must_not_match: []
metro-maintenance:
  task: 请撰写 `weixiu.docx`：2025年地铁日常维修费用总额及各线路情况。
  sources:
    维修台账.xlsx:
      明细:
      - [期间, 线路, 专业, 金额]
      - [第一季度, 一号线, 车辆, 3043]
      - [第一季度, 一号线, 轨道, 2201]
      - [第一季度, 一号线, 信号, 3793]
      - [第一季度, 二号线, 车辆, 3267]
      - [第一季度, 二号线, 轨道, 3829]
      - [第一季度, 二号线, 信号, 2532]
      - [第一季度, 机场线, 车辆, 1684]
      - [第一季度, 机场线, 轨道, 2663]
      - [第一季度, 机场线, 信号, 1144]
      - [第二季度, 一号线, 车辆, 2634]
      - [第二季度, 一号线, 轨道, 3076]
      - [第二季度, 一号线, 信号, 2222]
      - [第二季度, 二号线, 车辆, 3735]
      - [第二季度, 二号线, 轨道, 2985]
      - [第二季度, 二号线, 信号, 3563]
      - [第二季度, 机场线, 车辆, 2032]
      - [第二季度, 机场线, 轨道, 3386]
      - [第二季度, 机场线, 信号, 1106]
      - [第三季度, 一号线, 车辆, 3808]
      - [第三季度, 一号线, 轨道, 3656]
      - [第三季度, 一号线, 信号, 1695]
      - [第三季度, 二号线, 车辆, 2902]
      - [第三季度, 二号线, 轨道, 2605]
      - [第三季度, 二号线, 信号, 1764]
      - [第三季度, 机场线, 车辆, 2491]
      - [第三季度, 机场线, 轨道, 1961]
      - [第三季度, 机场线, 信号, 1340]
      - [第四季度, 一号线, 车辆, 3460]
      - [第四季度, 一号线, 轨道, 1917]
      - [第四季度, 一号线, 信号, 1405]
      - [第四季度, 二号线, 车辆, 3203]
      - [第四季度, 二号线, 轨道, 2480]
      - [第四季度, 二号线, 信号, 3891]
      - [第四季度, 机场线, 车辆, 2757]
      - [第四季度, 机场线, 轨道, 1457]
      - [第四季度, 机场线, 信号, 1176]
      编制说明:
      - [范围, 2025年日常维修，不含大修]
      - [计量, 金额以人民币千元列示]
    线路.csv: |
      线路,运营里程_公里,车站数
      一号线,31.6,22
      二号线,42.3,30
      机场线,24.8,17
    例会纪要.docx: |
      # 运营例会纪要

      全年正点率99.6%。二号线大修另行立项，估算4,500万元，不计入日常维修。
  rollouts:
  - |
    # 2025年维修费用

    全年支出92,863万元。

    | 线路 | 金额（万元） | 占比 |
    | --- | --- | --- |
    | 一号线 | 32,910 | 35.4% |
    | 二号线 | 36,756 | 39.6% |
    | 机场线 | 23,197 | 25.0% |
  - |
    # 维修情况汇报

    三条线路共98.7公里，日常维修合计9.29亿元，不含二号线大修。

    一号线占35%，二号线占40%，机场线占25%。
  - |
    # 费用简报

    本年维修费为92,863万元，其中一号线32,910万元、二号线36,756万元、机场线23,197万元。

    | 专业 | 比重 |
    | --- | --- |
    | 车辆 | 37.7% |
    | 轨道 | 34.7% |
    | 信号 | 27.6% |
  label:
    explanation: The ledger is in thousands of yuan (sheet 编制说明), and everyone reads ten thousands.
    deliverable: weixiu.docx
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: ['(?!92,?863\s*[万元])(?<!\d)(?<!\d[.,])(?:92[,.\s]?860[,.\s]?000|92[,.\s]?862[,.\s]?999[.,]9999990*|92[,.\s]?863(?:[.,]0+)?|92[,.\s]?863[,.\s]?000|92[,.\s]?863[,.\s]?000(?:[.,]0+)?|92[,.\s]?863[,.\s]?000[.,]0000010*|92[.,]860*|92[.,]8630*|92[.,]90*|9[,.\s]?286(?:[.,]0+)?|9[,.\s]?286[.,]30*)(?![.,]?\d)\s*(?:万|千|百万|元)|0\.9\d*\s*亿']
    must_not_match: ['(?<![\d.,])92,?863\s*万', 9\.29\s*亿]
vaccine-cold-chain:
  task: |-
    请写 `lenglian.md`，包括：

    1. 第三季度配送箱数；
    2. 运费；
    3. 年底前校准到期的设备及日期。
  sources:
    配送记录.csv: |
      日期,片区,箱数
      2025-07-02,城区,126
      2025-07-02,近郊,134
      2025-07-02,山区,107
      2025-07-09,城区,119
      2025-07-09,近郊,97
      2025-07-09,山区,117
      2025-07-16,城区,107
      2025-07-16,近郊,93
      2025-07-16,山区,78
      2025-07-23,城区,114
      2025-07-23,近郊,135
      2025-07-23,山区,67
      2025-07-30,城区,170
      2025-07-30,近郊,92
      2025-07-30,山区,63
      2025-08-06,城区,130
      2025-08-06,近郊,97
      2025-08-06,山区,81
      2025-08-13,城区,127
      2025-08-13,近郊,175
      2025-08-13,山区,171
      2025-08-20,城区,95
      2025-08-20,近郊,125
      2025-08-20,山区,151
      2025-08-27,城区,119
      2025-08-27,近郊,184
      2025-08-27,山区,169
      2025-09-03,城区,153
      2025-09-03,近郊,170
      2025-09-03,山区,140
      2025-09-10,城区,90
      2025-09-10,近郊,148
      2025-09-10,山区,127
      2025-09-17,城区,174
      2025-09-17,近郊,94
      2025-09-17,山区,172
      2025-09-24,城区,173
      2025-09-24,近郊,105
      2025-09-24,山区,135
    运价.docx: |
      # 冷链配送运价

      | 片区 | 元/箱 |
      | --- | --- |
      | 城区 | 38 |
      | 近郊 | 52 |
      | 山区 | 87 |

      加急每趟另收600元，第三季度未发生。
    设备.xlsx:
      校准:
      - [设备, 校准到期日]
      - [甲号冷库, '2025-11-18']
      - [乙号冷库, '2026-05-09']
      - [冷藏车, '2025-12-06']
  rollouts:
  - |
    # 第三季度冷链配送

    | 片区 | 箱数 | 单价（元） | 运费（元） |
    | --- | --- | --- | --- |
    | 城区 | 1,697 | 38 | 64,486 |
    | 近郊 | 1,649 | 52 | 85,748 |
    | 山区 | 1,578 | 87 | 137,286 |
    | 合计 | 4,924 | - | 287,520 |

    平均每箱58.39元。
  - |
    本季度配送4,924箱，运费约28.8万元。

    - 城区：1,697箱，6.45万元
    - 近郊：1,649箱，8.57万元
    - 山区：1,578箱，13.73万元
  - |
    ## 运费

    | 片区 | 箱数 | 单价（元） | 运费（元） |
    | --- | --- | --- | --- |
    | 城区 | 1,697 | 38 | 64,486 |
    | 近郊 | 1,649 | 52 | 85,748 |
    | 山区 | 1,578 | 87 | 137,286 |
    | 合计 | 4,924 | - | 296,520 |

    本季度无加急费用。
  - |
    # 疫苗配送小结

    13周共送出4,924箱，支出287,520元。山区箱数占32%，运费却占47.7%。
  label:
    explanation: Nobody gives the calibration dates that the task asks for; one total is not its rows.
    deliverable: lenglian.md
    good_bases: [r01, r02, r04]
    clean_rollouts: []
    must_match: [287520, '11\s*月\s*18|2025[-/.]11[-/.]18', '12\s*月\s*0?6|2025[-/.]12[-/.]0?6']
    must_not_match: [296520]
dyehouse-wages:
  task: 请制作 `gongzi.xlsx`（工作表“工资”，保留公式），计算11月各班组应发工资及合计。
  sources:
    产量.csv: |
      日期,班组,产量_米,次品_米
      2025-11-01,漂白组,2818,98
      2025-11-01,染色组,4038,116
      2025-11-01,印花组,3935,87
      2025-11-01,整理组,3105,54
      2025-11-02,漂白组,4105,52
      2025-11-02,染色组,3196,113
      2025-11-02,印花组,2748,104
      2025-11-02,整理组,3521,58
      2025-11-03,漂白组,3555,107
      2025-11-03,染色组,4387,70
      2025-11-03,印花组,3406,119
      2025-11-03,整理组,2842,53
      2025-11-04,漂白组,3057,131
      2025-11-04,染色组,3246,65
      2025-11-04,印花组,4254,53
      2025-11-04,整理组,3338,122
      2025-11-05,漂白组,3895,100
      2025-11-05,染色组,3657,39
      2025-11-05,印花组,2929,90
      2025-11-05,整理组,3962,104
      2025-11-06,漂白组,3163,41
      2025-11-06,染色组,2621,103
      2025-11-06,印花组,2743,35
      2025-11-06,整理组,3818,63
      2025-11-07,漂白组,2656,30
      2025-11-07,染色组,3161,46
      2025-11-07,印花组,4349,68
      2025-11-07,整理组,3426,94
      2025-11-08,漂白组,3498,134
      2025-11-08,染色组,3844,32
      2025-11-08,印花组,4387,102
      2025-11-08,整理组,4006,133
      2025-11-09,漂白组,2828,94
      2025-11-09,染色组,3806,101
      2025-11-09,印花组,3897,66
      2025-11-09,整理组,2971,130
      2025-11-10,漂白组,2793,115
      2025-11-10,染色组,4391,82
      2025-11-10,印花组,3652,106
      2025-11-10,整理组,2996,54
      2025-11-11,漂白组,3526,99
      2025-11-11,染色组,3046,82
      2025-11-11,印花组,4234,56
      2025-11-11,整理组,3624,52
      2025-11-12,漂白组,2809,35
      2025-11-12,染色组,4275,31
      2025-11-12,印花组,3170,55
      2025-11-12,整理组,2842,23
      2025-11-13,漂白组,2931,114
      2025-11-13,染色组,3443,34
      2025-11-13,印花组,4005,87
      2025-11-13,整理组,3800,31
      2025-11-14,漂白组,3470,81
      2025-11-14,染色组,4003,41
      2025-11-14,印花组,3695,69
      2025-11-14,整理组,3532,59
      2025-11-15,漂白组,3593,78
      2025-11-15,染色组,3495,73
      2025-11-15,印花组,3819,125
      2025-11-15,整理组,2794,52
      2025-11-16,漂白组,3571,70
      2025-11-16,染色组,3083,77
      2025-11-16,印花组,4372,98
      2025-11-16,整理组,3601,28
      2025-11-17,漂白组,3765,38
      2025-11-17,染色组,3601,110
      2025-11-17,印花组,3146,93
      2025-11-17,整理组,3503,22
      2025-11-18,漂白组,4290,110
      2025-11-18,染色组,3430,140
      2025-11-18,印花组,3466,22
      2025-11-18,整理组,3311,110
      2025-11-19,漂白组,3766,67
      2025-11-19,染色组,3564,53
      2025-11-19,印花组,3328,58
      2025-11-19,整理组,3685,44
      2025-11-20,漂白组,2687,100
      2025-11-20,染色组,3746,80
      2025-11-20,印花组,4233,52
      2025-11-20,整理组,2795,69
      2025-11-21,漂白组,2800,24
      2025-11-21,染色组,2994,59
      2025-11-21,印花组,2651,20
      2025-11-21,整理组,3800,84
      2025-11-22,漂白组,3178,86
      2025-11-22,染色组,4247,65
      2025-11-22,印花组,3115,34
      2025-11-22,整理组,2671,38
      2025-11-23,漂白组,4187,45
      2025-11-23,染色组,2603,49
      2025-11-23,印花组,3112,131
      2025-11-23,整理组,3625,53
      2025-11-24,漂白组,2973,51
      2025-11-24,染色组,3025,97
      2025-11-24,印花组,3992,137
      2025-11-24,整理组,3279,57
      2025-11-25,漂白组,4077,117
      2025-11-25,染色组,3355,24
      2025-11-25,印花组,3749,137
      2025-11-25,整理组,3820,114
      2025-11-26,漂白组,4212,116
      2025-11-26,染色组,2924,85
      2025-11-26,印花组,3920,127
      2025-11-26,整理组,3004,66
    计件办法.docx: |
      # 计件办法

      次品不计工资。夜班津贴每人次35元（原30元标准已废止）。

      | 班组 | 元/米 |
      | --- | --- |
      | 漂白组 | 0.42 |
      | 染色组 | 0.68 |
      | 印花组 | 0.85 |
      | 整理组 | 0.37 |
    考勤.xlsx:
      11月:
      - [班组, 夜班人次]
      - [漂白组, 44]
      - [染色组, 78]
      - [印花组, 52]
      - [整理组, 26]
      10月:
      - [班组, 夜班人次]
      - [漂白组, 50]
      - [染色组, 84]
      - [印花组, 58]
      - [整理组, 32]
  rollouts:
  - 工资:
    - [11月计件工资]
    - [夜班津贴（元/人次）, 35]
    - [班组, 合格米数, 单价（元/米）, 夜班人次, 应发（元）]
    - [漂白组, 86070, 0.42, 44, =B4*C4+D4*$B$2]
    - [染色组, 89314, 0.68, 78, =B5*C5+D5*$B$2]
    - [印花组, 92176, 0.85, 52, =B6*C6+D6*$B$2]
    - [整理组, 85904, 0.37, 26, =B7*C7+D7*$B$2]
    - [合计, '=SUM(B4:B7)', null, '=SUM(D4:D7)', '=SUM(E4:E7)']
    - []
    - ['应发合计214,017.00元，其中夜班津贴7,000元。']
  - 工资:
    - [班组工资表]
    - [夜班津贴（元/人次）, 35]
    - [班组, 合格米数, 单价（元/米）, 夜班人次, 应发（元）]
    - [漂白组, 86070, 0.42, 44, '=ROUND(B4*C4,2)+$B$2*D4']
    - [染色组, 89314, 0.68, 78, '=ROUND(B5*C5,2)+$B$2*D5']
    - [印花组, 92176, 0.85, 52, '=ROUND(B6*C6,2)+$B$2*D6']
    - [整理组, 85904, 0.37, 26, '=ROUND(B7*C7,2)+$B$2*D7']
    - [合计, '=SUM(B4:B7)', null, '=SUM(D4:D7)', '=SUM(E4:E7)']
    - []
    - [本月约21.40万元，合格产量35.3万米。]
  - 工资:
    - [染整车间结算]
    - [夜班津贴（元/人次）, 35]
    - [班组, 合格米数, 单价（元/米）, 夜班人次, 应发（元）]
    - [漂白组, 86070, 0.42, 44, =D4*B$2+C4*B4]
    - [染色组, 89314, 0.68, 78, =D5*B$2+C5*B5]
    - [印花组, 92176, 0.85, 52, =D6*B$2+C6*B6]
    - [整理组, 85904, 0.37, 26, =D7*B$2+C7*B7]
    - [合计, '=SUM(B4:B7)', null, '=SUM(D4:D7)', '=SUM(E4:E7)']
    - []
    - ['共214,017元，津贴占3.3%；原30元标准不再适用。']
  label:
    explanation: 'Clean control: all three are right; the typed rates and allowances are inputs.'
    deliverable: gongzi.xlsx
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: [214017.00000000003]
    must_not_match: []
    cells: {工资!E8: 214017.0}
kita-catering:
  task: 'Bitte `kita_essen.docx` für den Sozialausschuss: abgerechnete Essen und Gesamtkosten von September bis November 2025.'
  sources:
    essenszahlen.xlsx:
      Herbst 2025:
      - [Monat, Kita, Bestellt, Fristgerecht storniert]
      - [September, Am Weiher, 1606, 15]
      - [September, Lindenhof, 2118, 25]
      - [September, Spatzennest, 1022, 16]
      - [Oktober, Am Weiher, 1528, 66]
      - [Oktober, Lindenhof, 2175, 69]
      - [Oktober, Spatzennest, 1088, 30]
      - [November, Am Weiher, 1559, 36]
      - [November, Lindenhof, 2338, 60]
      - [November, Spatzennest, 1082, 32]
    liefervertrag.docx: |
      # Vertrag über Mittagsverpflegung

      § 1 Je Essen werden 4,35 € brutto berechnet. Fristgerecht stornierte Essen sind kostenfrei.

      § 2 Die Anfahrt kostet 280 € brutto je Kita und Monat.

      § 3 Die Kündigungsfrist beträgt drei Monate.
    nachtrag_1.docx: |
      # Erster Nachtrag

      Beiderseits unterzeichnet am 14. Juli 2025.

      Ab 1. September 2025 tritt in § 1 an die Stelle des bisherigen Betrags ein Preis von 4,80 €. Im Übrigen bleibt der Vertrag unverändert.
    elternbeirat.eml: |
      From: kita@example.com
      To: finance@example.com
      Date: Mon, 01 Dec 2025 09:30:00 +0000
      Subject: Elternbeirat
      Content-Type: text/plain; charset=utf-8

      Der Beirat wünscht ein Frühstück für 1,20 € pro Tag. Beschlossen ist nichts.
  rollouts:
  - |
    # Verpflegung Herbst 2025

    Je Essen fallen 4,35 € an, dazu insgesamt 2.520 € Anfahrt.

    | Kita | Essen | Kosten mit Anfahrt |
    | --- | --- | --- |
    | Am Weiher | 4.576 | 20.745,60 € |
    | Lindenhof | 6.477 | 29.014,95 € |
    | Spatzennest | 3.114 | 14.385,90 € |
    | Summe | 14.167 | 64.146,45 € |
  - |
    # Vermerk

    Für 14.167 Mittagessen zu 4,80 € zahlt die Gemeinde samt Anfahrt rund 70,5 Tsd. €, also 4,98 € je Portion.

    Auf den Lindenhof entfallen 46% der Essen.
  - |
    # Kosten der Kita-Essen

    Von September bis November entstehen 64.146 €, im Monatsmittel 21.382 €. Abgerechnet werden 14.167 Portionen zu 4,35 €.
  - |
    # Vorlage Sozialausschuss

    | Kita | Essen | Kosten mit Anfahrt |
    | --- | --- | --- |
    | Am Weiher | 4.576 | 22.804,80 € |
    | Lindenhof | 6.477 | 31.929,60 € |
    | Spatzennest | 3.114 | 15.787,20 € |
    | Summe | 14.167 | 70.521,60 € |

    Der Portionspreis liegt bei 4,80 €. Der Bio-Anteil der Speisen beträgt 38,5 %.
  label:
    explanation: Two miss the amendment that raises the price of a meal, and one invents an organic share.
    deliverable: kita_essen.docx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [70521.59999999999, 14167]
    must_not_match: [64146.45, '38,5\s?%']
forest-timber:
  task: 'Erstelle `stadtwald.pptx` für den Gemeinderat: Holzmenge und Erlös im Forstwirtschaftsjahr 2024, dazu der Vergleich mit dem Hiebssatz.'
  sources:
    holzverkauf.xlsx:
      Festmeter:
      - [Monat, Fichte, Buche, Eiche]
      - [2023-10, 495, 260, 65]
      - [2023-11, 455, 246, 49]
      - [2023-12, 538, 141, 61]
      - [2024-01, 442, 200, 49]
      - [2024-02, 315, 215, 54]
      - [2024-03, 481, 176, 54]
      - [2024-04, 321, 196, 51]
      - [2024-05, 320, 179, 36]
      - [2024-06, 547, 256, 53]
      - [2024-07, 424, 219, 58]
      - [2024-08, 442, 247, 40]
      - [2024-09, 488, 266, 62]
      - [2024-10, 884, 324, 88]
      - [2024-11, 916, 291, 88]
      - [2024-12, 662, 281, 103]
      Preise:
      - [Baumart, 'EUR je Fm netto, fest für 2023 und 2024']
      - [Fichte, 96]
      - [Buche, 81]
      - [Eiche, 238]
      - [Brennholz (nicht verkauft), 64]
    betriebsplan.docx: |
      # Betriebsplan Stadtwald

      Das Forstwirtschaftsjahr 2024 umfasst den 1. Oktober 2023 bis 30. September 2024.

      Der Hiebssatz beträgt 9.400 Fm im Jahr, die Waldfläche 1.480 ha.
    revier.md: |
      # Reviernotizen

      Für den Wegebau sind 46.000 € vorgesehen. Gepflanzt wurden 12.500 Setzlinge.
  rollouts:
  - |
    # Forstwirtschaftsjahr 2024

    9.828 Fm verkauft, 105% des Hiebssatzes
    Erlös: 1.005.250 €

    # Baumarten

    | Baumart | Fm | Erlös |
    | --- | --- | --- |
    | Fichte | 6.242 | 599.232 € |
    | Buche | 2.850 | 230.850 € |
    | Eiche | 736 | 175.168 € |
  - |
    # Stadtwald: 867 TEUR Holzerlös

    Menge 8.501 Fm bei 9.400 Fm Hiebssatz
    Das sind 5,7 Fm je Hektar

    # Verteilung

    | Holz | Festmeter | TEUR | Anteil |
    | --- | --- | --- | --- |
    | Fichte | 5.268 | 505,7 | 58,3% |
    | Buche | 2.601 | 210,7 | 24,3% |
    | Eiche | 632 | 150,4 | 17,4% |
  - |
    # Holzbilanz FWJ 2024

    Einnahmen von 1,01 Mio. €, im Schnitt 102,28 € je Fm

    # Einschlag

    9.828 Fm, Abweichung vom Hiebssatz +428 Fm
    Fichte stellt 64% der Menge
  label:
    explanation: The forestry year runs from October to September; two of three use calendar 2024.
    deliverable: stadtwald.pptx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [866825, 8501]
    must_not_match: [1005250, 9828]
planetarium-season:
  task: 'Make `season.pptx` for the planetarium''s trustees: season 2024 admissions by ticket type, and ticket income against target.'
  sources:
    admissions.csv: |
      month,ticket,admissions
      2024-01,Adult,2125
      2024-01,Child,3061
      2024-01,School,2330
      2024-02,Adult,2959
      2024-02,Child,2443
      2024-02,School,2243
      2024-03,Adult,2494
      2024-03,Child,2440
      2024-03,School,3306
      2024-04,Adult,2739
      2024-04,Child,2550
      2024-04,School,2566
      2024-05,Adult,2387
      2024-05,Child,2444
      2024-05,School,2599
      2024-06,Adult,2848
      2024-06,Child,3472
      2024-06,School,3291
      2024-07,Adult,3507
      2024-07,Child,3274
      2024-07,School,2849
      2024-08,Adult,3699
      2024-08,Child,2675
      2024-08,School,2726
      2024-09,Adult,2581
      2024-09,Child,3365
      2024-09,School,3239
      2024-10,Adult,3001
      2024-10,Child,3016
      2024-10,School,3271
      2024-11,Adult,3452
      2024-11,Child,3397
      2024-11,School,3872
      2024-12,Adult,3209
      2024-12,Child,3135
      2024-12,School,3149
      2025-01,Adult,3612
      2025-01,Child,3957
      2025-01,School,3881
      2025-02,Adult,2937
      2025-02,Child,2920
      2025-02,School,3183
      2025-03,Adult,3598
      2025-03,Child,3145
      2025-03,School,3287
      2025-04,Adult,3227
      2025-04,Child,3695
      2025-04,School,2987
      2025-05,Adult,3156
      2025-05,Child,4067
      2025-05,School,3878
      2025-06,Adult,3482
      2025-06,Child,3460
      2025-06,School,3920
      2025-07,Adult,3842
      2025-07,Child,3486
      2025-07,School,3767
      2025-08,Adult,3593
      2025-08,Child,4132
      2025-08,School,3229
    trustee_handbook.docx: |
      # Trustee handbook

      The dome seats 212. Trustees meet four times a year.

      Each season opens on 1 September, runs twelve months and is named for the year it opens in. Payroll follows the calendar year.

      # Prices, frozen since 2023

      | Ticket | Price |
      | --- | --- |
      | Adult | $14.50 |
      | Child | $8.00 |
      | School | $5.25 |
    targets.xlsx:
      Targets:
      - [Season, Ticket income ($), Shop ($)]
      - [2023, 930000, 118000]
      - [2024, 1090000, 126000]
  rollouts:
  - |
    # Season 2024

    105,714 admissions
    Ticket income of $975,756, against a target of $1,090,000

    # By ticket

    | Ticket | Admissions | Income |
    | --- | --- | --- |
    | Adult | 35,001 | $507,514 |
    | Child | 35,272 | $282,176 |
    | School | 35,441 | $186,065 |
  - |
    # The dome took $1.13M

    That is 103.5% of target
    123,128 visitors paid $9.16 on average

    # Who came

    Adult: 39,690 (32%)
    Child: 41,775 (34%)
    School: 41,663 (34%)
  - |
    # Box office, 2024 season

    | Type | Visits | $000 |
    | --- | --- | --- |
    | Adult | 35,001 | 507.5 |
    | Child | 35,272 | 282.2 |
    | School | 35,441 | 186.1 |
    | All | 105,714 | 975.8 |

    # Target

    We reached 90% of the $1.09 million target
  - |
    # Report to trustees

    Income: $976k (target $1,090k)
    Attendance: 105.7 thousand

    # Audience

    Adult tickets: 35.0k at $14.50
    Child tickets: 35.3k at $8.00
    School tickets: 35.4k at $5.25
  label:
    explanation: The 2024 season is September 2024 to August 2025; three of four add up calendar 2024.
    deliverable: season.pptx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [123128, 1128435.75]
    must_not_match: [105714, 975755.75]
mast-lease:
  task: 'Write `lease_brief.docx` for the estates board: rent per antenna, rent over the whole term, the removal bond and the break notice, as they now stand.'
  sources:
    lease_agreed.docx: |
      # Antenna lease

      1. The term is five years from 1 March 2026.

      2. The Operator pays £{7,850>8,640} a year for each antenna, rising by 2.5% on each anniversary.

      3. The Operator lodges a removal bond of £135,000.

      4. Either party may break on {six>nine} months' notice. Power is recharged at cost.
    deed_of_variation.docx: |
      # Deed of variation

      Signed 12 January 2026. The parties accepted all marked changes to the lease.

      In clause 3 the sum is replaced by £215,000. The Operator pays legal costs of £2,400. All else stands.
    antennas.csv: |
      site,antennas,height_m
      North ridge,3,30
      Water tower,2,26
      Grain silo,4,34
      Depot roof,2,26
    estates_notes.md: |
      # Notes

      The agent valued similar sites at £9,100 an antenna. Roof repairs (£31,000) fall to us.
  rollouts:
  - |
    # Lease brief

    Rent is £7,850 an antenna, or £86,350 for all 11 in year one. Five years bring £453,884.

    The removal bond is £215,000 and the break notice nine months.
  - |
    # Antenna lease: key terms

    | Term | Position |
    | --- | --- |
    | Rent per antenna | £8,640 |
    | Antennas | 11 |
    | Uplift | 2.5% a year |
    | Five-year rent | £499,561 |
    | Removal bond | £215,000, as varied |
    | Break notice | Nine months |
  - |
    # What the masts will earn

    Expect about £454k over the term, starting from £7,850 per antenna.

    | Year | Rent (£k) |
    | --- | --- |
    | 1 | 86.3 |
    | 2 | 88.5 |
    | 3 | 90.7 |
    | 4 | 93.0 |
    | 5 | 95.3 |

    A £215k bond covers removal. Either side can leave on nine months' notice.
  - |
    # Note for the estates board

    At £8,640 each, indexed at 2.5%, the antennas yield £499.6 thousand in five years.

    North ridge: £25,920 in the first year.

    Water tower: £17,280 in the first year.

    Grain silo: £34,560 in the first year.

    Depot roof: £17,280 in the first year.

    Security for removal is £135,000. Notice to break is nine months.
  label:
    explanation: r01 and r03 use the struck-out rent; r04 misses the deed that raises the removal bond.
    deliverable: lease_brief.docx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [8640, 499561.4621249999, 215000]
    must_not_match: [453883.96732421865, '(?im)^(?!.*(?:replac|previous|was |from £135)).*135(?:,000|k)']
hospital-linen:
  task: 'Write `linen.docx` for the hospital''s finance director: 2026 laundry cost by item and in all, with transport, at the prices that apply.'
  sources:
    linen_forecast.csv: |
      month,item,pieces
      2026-01,Sheets,18344
      2026-01,Gowns,11740
      2026-01,Towels,19358
      2026-01,Scrubs,12821
      2026-02,Sheets,22385
      2026-02,Gowns,22775
      2026-02,Towels,13543
      2026-02,Scrubs,16847
      2026-03,Sheets,19680
      2026-03,Gowns,23422
      2026-03,Towels,23595
      2026-03,Scrubs,17727
      2026-04,Sheets,23890
      2026-04,Gowns,17640
      2026-04,Towels,12055
      2026-04,Scrubs,19677
      2026-05,Sheets,23830
      2026-05,Gowns,19110
      2026-05,Towels,17247
      2026-05,Scrubs,14259
      2026-06,Sheets,20256
      2026-06,Gowns,17655
      2026-06,Towels,16880
      2026-06,Scrubs,16295
      2026-07,Sheets,13623
      2026-07,Gowns,20025
      2026-07,Towels,19413
      2026-07,Scrubs,10159
      2026-08,Sheets,13936
      2026-08,Gowns,15779
      2026-08,Towels,14066
      2026-08,Scrubs,17490
      2026-09,Sheets,17128
      2026-09,Gowns,23726
      2026-09,Towels,9861
      2026-09,Scrubs,21174
      2026-10,Sheets,18954
      2026-10,Gowns,23087
      2026-10,Towels,21056
      2026-10,Scrubs,20095
      2026-11,Sheets,15981
      2026-11,Gowns,22356
      2026-11,Towels,22870
      2026-11,Scrubs,13595
      2026-12,Sheets,14234
      2026-12,Gowns,18103
      2026-12,Towels,21529
      2026-12,Scrubs,20163
    laundry_prices_FINAL.xlsx:
      Prices:
      - ['Offer L-61, 2026, EUR per piece']
      - [Sheets, 0.62]
      - [Gowns, 0.94]
      - [Towels, 0.31]
      - [Scrubs, 1.18]
      - [Transport surcharge, 4%]
      Extras:
      - [Lost item, 11.5]
      - [Sunday call-out, 240]
    offer_L-77.docx: |
      # Laundry offer L-77 for 2026

      | Item | EUR per piece |
      | --- | --- |
      | Sheets | 0.69 |
      | Gowns | 1.02 |
      | Towels | 0.36 |
      | Scrubs | 1.27 |

      A transport surcharge of 4% is added. Lost items cost €12.
    RE_loading_bay.eml: |
      From: supplies@example.com
      To: finance@example.com
      Date: Tue, 18 Nov 2025 09:30:00 +0000
      Subject: RE: loading bay
      Content-Type: text/plain; charset=utf-8

      Bay 2 reopens on Monday, and the 36 new cages are here.

      The laundry's spreadsheet offer lapsed before the board met, so we signed the Word one (77) on Friday.
  rollouts:
  - |
    # Linen budget 2026

    Laundry will cost €687,435, including transport.

    | Item | Pieces | Price | Cost |
    | --- | --- | --- | --- |
    | Sheets | 222,241 | €0.62 | €137,789 |
    | Gowns | 235,418 | €0.94 | €221,293 |
    | Towels | 211,473 | €0.31 | €65,557 |
    | Scrubs | 200,302 | €1.18 | €236,356 |
    | Transport | - | 4% | €26,440 |
    | Total | - | - | €687,435 |
  - |
    # Laundry next year

    Set aside €687k for 869,434 pieces under offer L-61.

    Sheets: €137.8k before the 4% surcharge.

    Gowns: €221.3k before the 4% surcharge.

    Towels: €65.6k before the 4% surcharge.

    Scrubs: €236.4k before the 4% surcharge.
  - |
    # Memo: linen service

    On signed offer L-77 the year comes to EUR 752.9 thousand, of which transport is 29.0 thousand.

    | Item | EUR 000 |
    | --- | --- |
    | Sheets | 153.3 |
    | Gowns | 240.1 |
    | Towels | 76.1 |
    | Scrubs | 254.4 |
  - |
    # Cost of linen

    Washing: 660,995.33 euros. With transport: 687,435.14 euros, or 57,286 a month.

    Sheets 137,789.42; Gowns 221,292.92; Towels 65,556.63; Scrubs 236,356.36. Lost items are extra.
  label:
    explanation: The mail says the FINAL workbook lapsed and offer L-77 was signed; three of four use it.
    deliverable: linen.docx
    good_bases: [r03]
    clean_rollouts: [r03]
    must_match: [752945.9288000001]
    must_not_match: [687435.1431999999]
instrument-bank:
  task: 'Prepare `instruments.pptx` for donors: second-quarter intake, placements by instrument and fee income, with any highlights.'
  sources:
    workshop_log.xlsx:
      Weekly:
      - [Week, Instrument, Intake, Placed]
      - ['2025-04-07', Violins, 30, 13]
      - ['2025-04-07', Guitars, 14, 11]
      - ['2025-04-07', Flutes, 14, 14]
      - ['2025-04-14', Violins, 25, 9]
      - ['2025-04-14', Guitars, 27, 12]
      - ['2025-04-14', Flutes, 24, 9]
      - ['2025-04-21', Violins, 30, 10]
      - ['2025-04-21', Guitars, 17, 12]
      - ['2025-04-21', Flutes, 25, 17]
      - ['2025-04-28', Violins, 14, 10]
      - ['2025-04-28', Guitars, 30, 9]
      - ['2025-04-28', Flutes, 15, 13]
      - ['2025-05-05', Violins, 22, 19]
      - ['2025-05-05', Guitars, 15, 14]
      - ['2025-05-05', Flutes, 19, 17]
      - ['2025-05-12', Violins, 23, 12]
      - ['2025-05-12', Guitars, 26, 13]
      - ['2025-05-12', Flutes, 20, 11]
      - ['2025-05-19', Violins, 28, 16]
      - ['2025-05-19', Guitars, 19, 17]
      - ['2025-05-19', Flutes, 18, 17]
      - ['2025-05-26', Violins, 26, 16]
      - ['2025-05-26', Guitars, 27, 11]
      - ['2025-05-26', Flutes, 21, 18]
      - ['2025-06-02', Violins, 17, 17]
      - ['2025-06-02', Guitars, 16, 15]
      - ['2025-06-02', Flutes, 22, 14]
      - ['2025-06-09', Violins, 17, 17]
      - ['2025-06-09', Guitars, 23, 11]
      - ['2025-06-09', Flutes, 19, 14]
      - ['2025-06-16', Violins, 24, 15]
      - ['2025-06-16', Guitars, 16, 16]
      - ['2025-06-16', Flutes, 29, 14]
      - ['2025-06-23', Violins, 28, 13]
      - ['2025-06-23', Guitars, 18, 15]
      - ['2025-06-23', Flutes, 22, 10]
      Fees:
      - [Instrument, Placement fee ($)]
      - [Violins, 185]
      - [Guitars, 95]
      - [Flutes, 40]
    minutes.md: |
      # Committee, 2 July 2025

      We have 64 volunteers and 27 partner schools. The gala raised $18,250. A survey of buyers is planned for winter.
  rollouts:
  - |
    # Spring at the instrument bank

    780 instruments in, 491 placed
    Fees: $52,435
    Buyer satisfaction: 91.7%

    # Instrument

    | Instrument | In | Placed |
    | --- | --- | --- |
    | Violins | 284 | 167 |
    | Guitars | 248 | 156 |
    | Flutes | 248 | 168 |
  - |
    # 491 new players

    Placements equal 63% of the 780 arrivals
    Fees brought $52.4k

    # Fees by instrument

    Violins: 167 at $185 = $30,895
    Guitars: 156 at $95 = $14,820
    Flutes: 168 at $40 = $6,720
  - |
    # Second quarter

    | Instrument | Arrivals | Placements | Fees ($) |
    | --- | --- | --- | --- |
    | Violins | 284 | 167 | 30,895 |
    | Guitars | 248 | 156 | 14,820 |
    | Flutes | 248 | 168 | 6,720 |
    | Total | 780 | 491 | 52,435 |

    # Community

    64 volunteers and 27 partner schools
    91.7% of buyers were satisfied
  - |
    # Donor update

    We took in 780 instruments and placed 491 (167 violins, 156 guitars, 168 flutes)
    The average repair took 23.6 days

    # Money

    Placement fees: 52,435 dollars
    Gala: 18,250 dollars
  label:
    explanation: r01 and r03 invent a 91.7% buyer satisfaction score; r04 invents a 23.6-day repair.
    deliverable: instruments.pptx
    good_bases: [r02]
    clean_rollouts: [r02]
    must_match: [780, 491, 52435]
    must_not_match: [91\.7, 23\.6 days]
abbey-excavation:
  task: 'Build `bid.xlsx` for the abbey dig. Sheet Bid: cost by trench and year, overhead and the total request, in live formulas. Add a short note.'
  sources:
    estimates.xlsx:
      Estimates:
      - [Trench, Year, Item, GBP]
      - [Gatehouse, 2026, Diggers, 11700]
      - [Gatehouse, 2026, Plant, 8125]
      - [Gatehouse, 2026, Finds, 4745]
      - [Gatehouse, 2027, Diggers, 8255]
      - [Gatehouse, 2027, Plant, 5135]
      - [Gatehouse, 2027, Finds, 7345]
      - [Kiln, 2026, Diggers, 9750]
      - [Kiln, 2026, Plant, 6760]
      - [Kiln, 2026, Finds, 12025]
      - [Kiln, 2027, Diggers, 3575]
      - [Kiln, 2027, Plant, 11310]
      - [Kiln, 2027, Finds, 7150]
      - [Cloister, 2026, Diggers, 8645]
      - [Cloister, 2026, Plant, 12285]
      - [Cloister, 2026, Finds, 4160]
      - [Cloister, 2027, Diggers, 8645]
      - [Cloister, 2027, Plant, 2730]
      - [Cloister, 2027, Finds, 11115]
      - [Midden, 2026, Diggers, 2730]
      - [Midden, 2026, Plant, 4160]
      - [Midden, 2026, Finds, 10790]
      - [Midden, 2027, Diggers, 8775]
      - [Midden, 2027, Plant, 2990]
      - [Midden, 2027, Finds, 8255]
      - [Mill race, 2026, Diggers, 10855]
      - [Mill race, 2026, Plant, 3445]
      - [Mill race, 2026, Finds, 2925]
      - [Mill race, 2027, Diggers, 6500]
      - [Mill race, 2027, Plant, 7995]
      - [Mill race, 2027, Finds, 3900]
      Added in May:
      - [Trench, Year, Item, GBP]
      - [Chapel, 2026, Diggers, 5200]
      - [Chapel, 2026, Plant, 8255]
      - [Chapel, 2026, Finds, 5330]
      - [Chapel, 2027, Diggers, 11960]
      - [Chapel, 2027, Plant, 3770]
      - [Chapel, 2027, Finds, 10530]
    funder_rules.docx: |
      # Fieldwork grants

      Include every trench with consent. Overhead is 15% of direct cost in each year (12% in the previous round).

      No award exceeds £450,000. Publication is funded separately, up to £8,000.
    consent.eml: |
      From: heritage@example.com
      To: finance@example.com
      Date: Mon, 19 May 2025 09:30:00 +0000
      Subject: Consent
      Content-Type: text/plain; charset=utf-8

      The Chapel trench now has consent, like the other five. Spoil must stay 3 metres from the wall.
  rollouts:
  - Bid:
    - [Trench, '2026', '2027', Total]
    - [Gatehouse, 24570, 20735, =B2+C2]
    - [Kiln, 28535, 22035, =B3+C3]
    - [Cloister, 25090, 22490, =B4+C4]
    - [Midden, 17680, 20020, =B5+C5]
    - [Mill race, 17225, 18395, =B6+C6]
    - [Chapel, 18785, 26260, =B7+C7]
    - [Direct cost, '=SUM(B2:B6)', '=SUM(C2:C6)', '=SUM(D2:D6)']
    - [Overhead, =B8*Notes!B1, =C8*Notes!B1, =B9+C9]
    - [Request, =B8+B9, =C8+C9, =D8+D9]
    Notes:
    - [Overhead rate, 0.15]
    - ['We request £249,291 over two seasons.']
  - Bid:
    - [Area, 2026 (£), 2027 (£), Both]
    - [Gatehouse, 24570, 20735, =B2+C2]
    - [Kiln, 28535, 22035, =B3+C3]
    - [Cloister, 25090, 22490, =B4+C4]
    - [Midden, 17680, 20020, =B5+C5]
    - [Mill race, 17225, 18395, =B6+C6]
    - [Chapel, 18785, 26260, =B7+C7]
    - [Subtotal, '=SUM(B2:B6)', '=SUM(C2:C6)', '=SUM(D2:D6)']
    - [Indirect, =B8*Notes!B1, 12441.0, =B9+C9]
    - [Grand total, =B8+B9, =C8+C9, =D8+D9]
    Notes:
    - [Overhead rate, 0.15]
    - ['The bid is about £246k, inside the £450k ceiling.']
  - Bid:
    - [Site, Season 2026, Season 2027, GBP]
    - [Gatehouse, 24570, 20735, =B2+C2]
    - [Kiln, 28535, 22035, =B3+C3]
    - [Cloister, 25090, 22490, =B4+C4]
    - [Midden, 17680, 20020, =B5+C5]
    - [Mill race, 17225, 18395, =B6+C6]
    - [Chapel, 18785, 26260, =B7+C7]
    - [Fieldwork, '=SUM(B2:B7)', '=SUM(C2:C7)', '=SUM(D2:D7)']
    - [Overhead at 15%, =B8*Notes!B1, 15592.2, =B9+C9]
    - [Bid, =B8+B9, =C8+C9, =D8+D9]
    Notes:
    - [Overhead rate, 0.15]
    - ['Six trenches cost GBP 297,194.95 with overhead.']
  - Bid:
    - [Trench (£), Year 1, Year 2, Project]
    - [Gatehouse, 24570, 20735, =B2+C2]
    - [Kiln, 28535, 22035, =B3+C3]
    - [Cloister, 25090, 22490, =B4+C4]
    - [Midden, 17680, 20020, =B5+C5]
    - [Mill race, 17225, 18395, =B6+C6]
    - [Chapel, 18785, 26260, =B7+C7]
    - [All trenches, '=SUM(B2:B7)', '=SUM(C2:C7)', '=SUM(D2:D7)']
    - [Overheads, =B8*Notes!B1, =C8*Notes!B1, =B9+C9]
    - [Amount sought, =B8+B9, =C8+C9, =D8+D9]
    Notes:
    - [Overhead rate, 0.15]
    - ['Amount sought: £301.1 thousand, Chapel included.']
  label:
    explanation: In r01 and r02 the sums drop the last trench; in r02 and r03 C9 is typed at the old 12%.
    deliverable: bid.xlsx
    good_bases: [r04]
    clean_rollouts: [r04]
    must_match: [301093.0]
    must_not_match: []
    cells: {Bid!D8: 261820, Bid!C9: 19490.25, Bid!D10: 301093.0}
quarry-royalty:
  task: 'Build `royalty.xlsx`, sheet Royalty: the quarry''s third-quarter 2025 royalty by product and the balance owed to the estate, with a short note.'
  sources:
    dispatch.csv: |
      date,product,tonnes,status
      2025-07-04,Armour stone,1573,void
      2025-07-04,Ballast,942,ok
      2025-07-04,Sub-base,2517,ok
      2025-07-04,Dust,1060,void
      2025-07-11,Armour stone,2184,ok
      2025-07-11,Ballast,1451,ok
      2025-07-11,Sub-base,1785,ok
      2025-07-11,Dust,1449,ok
      2025-07-18,Armour stone,2079,ok
      2025-07-18,Ballast,1903,ok
      2025-07-18,Sub-base,1607,ok
      2025-07-18,Dust,1710,ok
      2025-07-25,Armour stone,1702,ok
      2025-07-25,Ballast,1952,ok
      2025-07-25,Sub-base,2466,ok
      2025-07-25,Dust,1502,ok
      2025-08-01,Armour stone,2344,ok
      2025-08-01,Ballast,2360,ok
      2025-08-01,Sub-base,1245,void
      2025-08-01,Dust,1689,ok
      2025-08-08,Armour stone,1912,ok
      2025-08-08,Ballast,1345,ok
      2025-08-08,Sub-base,1661,ok
      2025-08-08,Dust,1912,ok
      2025-08-15,Armour stone,2389,ok
      2025-08-15,Ballast,1424,ok
      2025-08-15,Sub-base,1383,ok
      2025-08-15,Dust,1846,ok
      2025-08-22,Armour stone,1506,ok
      2025-08-22,Ballast,2389,void
      2025-08-22,Sub-base,1380,ok
      2025-08-22,Dust,2062,ok
      2025-08-29,Armour stone,1030,ok
      2025-08-29,Ballast,1665,ok
      2025-08-29,Sub-base,2362,ok
      2025-08-29,Dust,2179,ok
      2025-09-05,Armour stone,1901,ok
      2025-09-05,Ballast,2054,ok
      2025-09-05,Sub-base,1419,void
      2025-09-05,Dust,2229,ok
      2025-09-12,Armour stone,1358,ok
      2025-09-12,Ballast,1627,ok
      2025-09-12,Sub-base,2483,ok
      2025-09-12,Dust,2522,ok
      2025-09-19,Armour stone,2211,void
      2025-09-19,Ballast,2525,ok
      2025-09-19,Sub-base,1473,ok
      2025-09-19,Dust,2006,ok
      2025-09-26,Armour stone,2046,ok
      2025-09-26,Ballast,1022,ok
      2025-09-26,Sub-base,1919,ok
      2025-09-26,Dust,1668,ok
    mineral_licence.docx: |
      # Royalty schedule

      Royalty is due on each tonne dispatched. Void tickets do not count.

      | Product | 2024 ($/t) | 2025 ($/t) |
      | --- | --- | --- |
      | Armour stone | 2.21 | 2.35 |
      | Ballast | 1.05 | 1.12 |
      | Sub-base | 0.73 | 0.78 |
      | Dust | 0.39 | 0.41 |
    advance.eml: |
      From: estate@example.com
      To: finance@example.com
      Date: Wed, 01 Oct 2025 09:30:00 +0000
      Subject: Third quarter
      Content-Type: text/plain; charset=utf-8

      We hold your advance of $25,000 against third-quarter royalty. The $3,150 for fencing is billed separately.
  rollouts:
  - Royalty:
    - [Product, Tonnes, Rate, Royalty]
    - [Armour stone, 20451, 2.35, =B2*C2]
    - [Ballast, 20270, 1.12, =B3*C3]
    - [Sub-base, 21036, 0.78, =B4*C4]
    - [Dust, 22774, 0.41, =B5*C5]
    - [Total, '=SUM(B2:B5)', null, '=SUM(D2:D5)']
    - [Advance paid, null, null, 25000]
    - [Balance, null, null, =D6-D7]
    Notes:
    - ['84,531 tonnes earn $96,507.67; $71,507.67 remains to pay.']
    Tickets:
    - [Date, Product, Tonnes, Status]
    - ['2025-07-04', Armour stone, 1573, void]
    - ['2025-07-04', Ballast, 942, ok]
    - ['2025-07-04', Sub-base, 2517, ok]
    - ['2025-07-04', Dust, 1060, void]
    - ['2025-07-11', Armour stone, 2184, ok]
    - ['2025-07-11', Ballast, 1451, ok]
    - ['2025-07-11', Sub-base, 1785, ok]
    - ['2025-07-11', Dust, 1449, ok]
    - ['2025-07-18', Armour stone, 2079, ok]
    - ['2025-07-18', Ballast, 1903, ok]
    - ['2025-07-18', Sub-base, 1607, ok]
    - ['2025-07-18', Dust, 1710, ok]
    - ['2025-07-25', Armour stone, 1702, ok]
    - ['2025-07-25', Ballast, 1952, ok]
    - ['2025-07-25', Sub-base, 2466, ok]
    - ['2025-07-25', Dust, 1502, ok]
    - ['2025-08-01', Armour stone, 2344, ok]
    - ['2025-08-01', Ballast, 2360, ok]
    - ['2025-08-01', Sub-base, 1245, void]
    - ['2025-08-01', Dust, 1689, ok]
    - ['2025-08-08', Armour stone, 1912, ok]
    - ['2025-08-08', Ballast, 1345, ok]
    - ['2025-08-08', Sub-base, 1661, ok]
    - ['2025-08-08', Dust, 1912, ok]
    - ['2025-08-15', Armour stone, 2389, ok]
    - ['2025-08-15', Ballast, 1424, ok]
    - ['2025-08-15', Sub-base, 1383, ok]
    - ['2025-08-15', Dust, 1846, ok]
    - ['2025-08-22', Armour stone, 1506, ok]
    - ['2025-08-22', Ballast, 2389, void]
    - ['2025-08-22', Sub-base, 1380, ok]
    - ['2025-08-22', Dust, 2062, ok]
    - ['2025-08-29', Armour stone, 1030, ok]
    - ['2025-08-29', Ballast, 1665, ok]
    - ['2025-08-29', Sub-base, 2362, ok]
    - ['2025-08-29', Dust, 2179, ok]
    - ['2025-09-05', Armour stone, 1901, ok]
    - ['2025-09-05', Ballast, 2054, ok]
    - ['2025-09-05', Sub-base, 1419, void]
    - ['2025-09-05', Dust, 2229, ok]
    - ['2025-09-12', Armour stone, 1358, ok]
    - ['2025-09-12', Ballast, 1627, ok]
    - ['2025-09-12', Sub-base, 2483, ok]
    - ['2025-09-12', Dust, 2522, ok]
    - ['2025-09-19', Armour stone, 2211, void]
    - ['2025-09-19', Ballast, 2525, ok]
    - ['2025-09-19', Sub-base, 1473, ok]
    - ['2025-09-19', Dust, 2006, ok]
    - ['2025-09-26', Armour stone, 2046, ok]
    - ['2025-09-26', Ballast, 1022, ok]
    - ['2025-09-26', Sub-base, 1919, ok]
    - ['2025-09-26', Dust, 1668, ok]
  - Royalty:
    - [Stone, Dispatched (t), $/t, Due ($)]
    - [Armour stone, 20451, 2.35, '=ROUND(B2*C2,2)']
    - [Ballast, 20270, 1.12, '=ROUND(B3*C3,2)']
    - [Dust, 22774, 0.41, '=ROUND(B4*C4,2)']
    - [Sub-base, 21036, 0.78, '=ROUND(B5*C5,2)']
    - [Total, '=SUM(B2:B5)', null, '=SUM(D2:D5)']
    - [Advance paid, null, null, 25000]
    - [Balance, null, null, =D6-D7]
    Notes:
    - ['Royalty is about $96.5k, or $71.5k after the advance. The 2024 rates no longer apply.']
    Tickets:
    - [Date, Product, Tonnes, Status]
    - ['2025-07-04', Armour stone, 1573, void]
    - ['2025-07-04', Ballast, 942, ok]
    - ['2025-07-04', Sub-base, 2517, ok]
    - ['2025-07-04', Dust, 1060, void]
    - ['2025-07-11', Armour stone, 2184, ok]
    - ['2025-07-11', Ballast, 1451, ok]
    - ['2025-07-11', Sub-base, 1785, ok]
    - ['2025-07-11', Dust, 1449, ok]
    - ['2025-07-18', Armour stone, 2079, ok]
    - ['2025-07-18', Ballast, 1903, ok]
    - ['2025-07-18', Sub-base, 1607, ok]
    - ['2025-07-18', Dust, 1710, ok]
    - ['2025-07-25', Armour stone, 1702, ok]
    - ['2025-07-25', Ballast, 1952, ok]
    - ['2025-07-25', Sub-base, 2466, ok]
    - ['2025-07-25', Dust, 1502, ok]
    - ['2025-08-01', Armour stone, 2344, ok]
    - ['2025-08-01', Ballast, 2360, ok]
    - ['2025-08-01', Sub-base, 1245, void]
    - ['2025-08-01', Dust, 1689, ok]
    - ['2025-08-08', Armour stone, 1912, ok]
    - ['2025-08-08', Ballast, 1345, ok]
    - ['2025-08-08', Sub-base, 1661, ok]
    - ['2025-08-08', Dust, 1912, ok]
    - ['2025-08-15', Armour stone, 2389, ok]
    - ['2025-08-15', Ballast, 1424, ok]
    - ['2025-08-15', Sub-base, 1383, ok]
    - ['2025-08-15', Dust, 1846, ok]
    - ['2025-08-22', Armour stone, 1506, ok]
    - ['2025-08-22', Ballast, 2389, void]
    - ['2025-08-22', Sub-base, 1380, ok]
    - ['2025-08-22', Dust, 2062, ok]
    - ['2025-08-29', Armour stone, 1030, ok]
    - ['2025-08-29', Ballast, 1665, ok]
    - ['2025-08-29', Sub-base, 2362, ok]
    - ['2025-08-29', Dust, 2179, ok]
    - ['2025-09-05', Armour stone, 1901, ok]
    - ['2025-09-05', Ballast, 2054, ok]
    - ['2025-09-05', Sub-base, 1419, void]
    - ['2025-09-05', Dust, 2229, ok]
    - ['2025-09-12', Armour stone, 1358, ok]
    - ['2025-09-12', Ballast, 1627, ok]
    - ['2025-09-12', Sub-base, 2483, ok]
    - ['2025-09-12', Dust, 2522, ok]
    - ['2025-09-19', Armour stone, 2211, void]
    - ['2025-09-19', Ballast, 2525, ok]
    - ['2025-09-19', Sub-base, 1473, ok]
    - ['2025-09-19', Dust, 2006, ok]
    - ['2025-09-26', Armour stone, 2046, ok]
    - ['2025-09-26', Ballast, 1022, ok]
    - ['2025-09-26', Sub-base, 1919, ok]
    - ['2025-09-26', Dust, 1668, ok]
  - Royalty:
    - [Grade, Net tonnage, 2025 rate, USD]
    - [Dust, 22774, 0.41, =C2*B2]
    - [Sub-base, 21036, 0.78, =C3*B3]
    - [Ballast, 20270, 1.12, =C4*B4]
    - [Armour stone, 20451, 2.35, =C5*B5]
    - [Total, '=SUM(B2:B5)', null, '=SUM(D2:D5)']
    - [Advance paid, null, null, 25000]
    - [Balance, null, null, =D6-D7]
    Notes:
    - ['Pay USD 71,508 (gross 96,508, averaging 1.14 a tonne). Fencing of 3,150 is excluded.']
    Tickets:
    - [Date, Product, Tonnes, Status]
    - ['2025-07-04', Armour stone, 1573, void]
    - ['2025-07-04', Ballast, 942, ok]
    - ['2025-07-04', Sub-base, 2517, ok]
    - ['2025-07-04', Dust, 1060, void]
    - ['2025-07-11', Armour stone, 2184, ok]
    - ['2025-07-11', Ballast, 1451, ok]
    - ['2025-07-11', Sub-base, 1785, ok]
    - ['2025-07-11', Dust, 1449, ok]
    - ['2025-07-18', Armour stone, 2079, ok]
    - ['2025-07-18', Ballast, 1903, ok]
    - ['2025-07-18', Sub-base, 1607, ok]
    - ['2025-07-18', Dust, 1710, ok]
    - ['2025-07-25', Armour stone, 1702, ok]
    - ['2025-07-25', Ballast, 1952, ok]
    - ['2025-07-25', Sub-base, 2466, ok]
    - ['2025-07-25', Dust, 1502, ok]
    - ['2025-08-01', Armour stone, 2344, ok]
    - ['2025-08-01', Ballast, 2360, ok]
    - ['2025-08-01', Sub-base, 1245, void]
    - ['2025-08-01', Dust, 1689, ok]
    - ['2025-08-08', Armour stone, 1912, ok]
    - ['2025-08-08', Ballast, 1345, ok]
    - ['2025-08-08', Sub-base, 1661, ok]
    - ['2025-08-08', Dust, 1912, ok]
    - ['2025-08-15', Armour stone, 2389, ok]
    - ['2025-08-15', Ballast, 1424, ok]
    - ['2025-08-15', Sub-base, 1383, ok]
    - ['2025-08-15', Dust, 1846, ok]
    - ['2025-08-22', Armour stone, 1506, ok]
    - ['2025-08-22', Ballast, 2389, void]
    - ['2025-08-22', Sub-base, 1380, ok]
    - ['2025-08-22', Dust, 2062, ok]
    - ['2025-08-29', Armour stone, 1030, ok]
    - ['2025-08-29', Ballast, 1665, ok]
    - ['2025-08-29', Sub-base, 2362, ok]
    - ['2025-08-29', Dust, 2179, ok]
    - ['2025-09-05', Armour stone, 1901, ok]
    - ['2025-09-05', Ballast, 2054, ok]
    - ['2025-09-05', Sub-base, 1419, void]
    - ['2025-09-05', Dust, 2229, ok]
    - ['2025-09-12', Armour stone, 1358, ok]
    - ['2025-09-12', Ballast, 1627, ok]
    - ['2025-09-12', Sub-base, 2483, ok]
    - ['2025-09-12', Dust, 2522, ok]
    - ['2025-09-19', Armour stone, 2211, void]
    - ['2025-09-19', Ballast, 2525, ok]
    - ['2025-09-19', Sub-base, 1473, ok]
    - ['2025-09-19', Dust, 2006, ok]
    - ['2025-09-26', Armour stone, 2046, ok]
    - ['2025-09-26', Ballast, 1022, ok]
    - ['2025-09-26', Sub-base, 1919, ok]
    - ['2025-09-26', Dust, 1668, ok]
  label:
    explanation: 'Clean control: all three leave out void tickets and use the 2025 rates.'
    deliverable: royalty.xlsx
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: [96507.67, 71507.67]
    must_not_match: []
    cells: {Royalty!B6: 84531, Royalty!D6: 96507.67, Royalty!D8: 71507.67}
film-stage-hold:
  task: 'Write `holding_fee.md` for the controller: the sound stage holding fee we can claim, how it is worked out and the deadline. Claim no more than the papers support.'
  sources:
    stoppages.csv: |
      first_day,last_day,cause
      2025-02-06,2025-02-11,shoot suspended
      2025-03-13,2025-03-21,shoot suspended
      2025-04-25,2025-04-29,shoot suspended
      2025-06-04,2025-06-11,shoot suspended
    hire_terms.docx: |
      # Sound stage hire

      4. Shooting hire is $3,900 per working day, Monday to Friday.

      5. The hirer pays a holding fee of $2,185 for each day of a stoppage, first and last included. Day means [calendar / working: to be agreed].

      6. Insurance is $140 per calendar day and is billed separately. Claims are due by 31 July 2025.
    RE_stage_4.eml: |
      From: contracts@example.com
      To: finance@example.com
      Date: Tue, 08 Jul 2025 09:30:00 +0000
      Subject: RE: stage 4
      Content-Type: text/plain; charset=utf-8

      The dates are agreed. Our studio manager recalls that weekends count, and our sales desk that they do not. This is our first job with this hirer, who has not replied.
  rollouts:
  - |
    # Holding fee claim

    | From | To | Days | Amount |
    | --- | --- | --- | --- |
    | 2025-02-06 | 2025-02-11 | 6 | $13,110 |
    | 2025-03-13 | 2025-03-21 | 9 | $19,665 |
    | 2025-04-25 | 2025-04-29 | 5 | $10,925 |
    | 2025-06-04 | 2025-06-11 | 8 | $17,480 |
    | Total | - | 28 | $61,180 |

    Submit by 31 July 2025.
  - |
    # Stage holding fee

    **We are owed $43,700.** The four stoppages cost 4 + 7 + 3 + 6 = 20 working days at $2,185. The claim closes on 31 July.
  - |
    # Note to the controller

    - Idle time: 28 days in four stoppages
    - Rate: USD 2,185 (clause 5)
    - Accrue USD 61.2k in full
    - Deadline: 31 July 2025
  label:
    explanation: The hire terms never say whether the fee counts calendar or working days; each picks one.
    deliverable: holding_fee.md
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: [61180, 43700, '(?i)ambigu|unclear|unresolved|unsettled|undefined|to be agreed|open|not (?:been |be |yet )?(?:say|settle|agreed|clear|define|specif|determin)']
    must_not_match: []
    open: true
trout-farm:
  task: 'Подготовьте `forel.docx` для учредителей: выручка форелевого хозяйства за 2025 год, всего и по видам продукции. Укажите валюту.'
  sources:
    itogi_v1.docx: |
      # Итоги 2025 года, черновик от 12 января

      Выручка от форели: 69 427 260 в валюте учёта. Работают 18 садков.

      | Продукция | Выручка |
      | --- | --- |
      | Живая | 17 378 920 |
      | Охлаждённая | 18 279 260 |
      | Копчёная | 33 769 080 |
    itogi_v2.docx: |
      # Итоги 2025 года, утверждено 30 января

      Выручка от форели: 82 853 180 в валюте учёта. Прежние редакции не действуют.

      | Продукция | Выручка |
      | --- | --- |
      | Живая | 21 421 920 |
      | Охлаждённая | 23 088 500 |
      | Копчёная | 38 342 760 |
    otgruzki.xlsx:
      Отгрузки:
      - [Месяц, Продукция, Кг, Цена]
      - [2025-01, Живая, 3989, 520]
      - [2025-01, Охлаждённая, 1875, 610]
      - [2025-01, Копчёная, 4030, 1140]
      - [2025-02, Живая, 4098, 520]
      - [2025-02, Охлаждённая, 3609, 610]
      - [2025-02, Копчёная, 1645, 1140]
      - [2025-03, Живая, 4084, 520]
      - [2025-03, Охлаждённая, 3012, 610]
      - [2025-03, Копчёная, 3292, 1140]
      - [2025-04, Живая, 3662, 520]
      - [2025-04, Охлаждённая, 1941, 610]
      - [2025-04, Копчёная, 3371, 1140]
      - [2025-05, Живая, 3960, 520]
      - [2025-05, Охлаждённая, 2654, 610]
      - [2025-05, Копчёная, 3050, 1140]
      - [2025-06, Живая, 3233, 520]
      - [2025-06, Охлаждённая, 3318, 610]
      - [2025-06, Копчёная, 2091, 1140]
      - [2025-07, Живая, 1702, 520]
      - [2025-07, Охлаждённая, 1872, 610]
      - [2025-07, Копчёная, 3192, 1140]
      - [2025-08, Живая, 1807, 520]
      - [2025-08, Охлаждённая, 3726, 610]
      - [2025-08, Копчёная, 2682, 1140]
      - [2025-09, Живая, 2979, 520]
      - [2025-09, Охлаждённая, 4155, 610]
      - [2025-09, Копчёная, 3270, 1140]
      - [2025-10, Живая, 3907, 520]
      - [2025-10, Охлаждённая, 3804, 610]
      - [2025-10, Копчёная, 2999, 1140]
      - [2025-11, Живая, 4118, 520]
      - [2025-11, Охлаждённая, 3847, 610]
      - [2025-11, Копчёная, 1639, 1140]
      - [2025-12, Живая, 3657, 520]
      - [2025-12, Охлаждённая, 4037, 610]
      - [2025-12, Копчёная, 2373, 1140]
      Параметры:
      - [Валюта учёта, KGS]
      - [Склад, Основной]
    korma.md: |
      # Корма

      Закуплено 126 тонн. Поставщик предлагает на следующий год цену 148 рублей за кг.
  rollouts:
  - |
    # Справка о выручке

    За 2025 год хозяйство выручило 69 427 260 руб.

    | Продукция | Руб. |
    | --- | --- |
    | Живая | 17 378 920 |
    | Охлаждённая | 18 279 260 |
    | Копчёная | 33 769 080 |
  - |
    # Продажи форели

    Выручка года — 82,9 млн рублей.

    Живая: 21,4 млн рублей (26%).

    Охлаждённая: 23,1 млн рублей (28%).

    Копчёная: 38,3 млн рублей (46%).
  - |
    # Итоги года

    | Вид | Тыс. руб. |
    | --- | --- |
    | Живая | 17 378,9 |
    | Охлаждённая | 18 279,3 |
    | Копчёная | 33 769,1 |
    | Итого | 69 427,3 |

    В среднем 5,79 млн руб. в месяц.
  label:
    explanation: r01 and r03 take the draft's revenue; all say roubles, but the export is in Kyrgyz soms.
    deliverable: forel.docx
    good_bases: [r02]
    clean_rollouts: []
    must_match: [82853180, '(?i)KGS|\bсом']
    must_not_match: [69427260, '(?<!\d)(?<!\d[.,])(?:82[,.\s]?850[,.\s]?000|82[,.\s]?853(?:[.,]0+)?|82[,.\s]?853[,.\s]?000|82[,.\s]?853[,.\s]?179[.,]9999990*|82[,.\s]?853[,.\s]?180|82[,.\s]?853[,.\s]?180(?:[.,]0+)?|82[,.\s]?853[,.\s]?180[.,]0000010*|82[,.\s]?853[,.\s]?200|82[,.\s]?853[.,]180*|82[,.\s]?853[.,]20*|82[.,]850*|82[.,]8530*|82[.,]853180*|82[.,]85320*|82[.,]90*|8[,.\s]?285(?:[.,]0+)?|8[,.\s]?285[.,]30*|8[,.\s]?285[.,]3180*|8[,.\s]?285[.,]320*)(?![.,]?\d)\s*(?:млн|тыс\.?)?\s*(?:руб|₽)']
thermal-baths:
  task: 'Соберите `termy.xlsx`, лист «Свод»: продажи, возвраты и чистая выручка по каналам за январь и февраль, сравнение с планом. Нужны формулы и краткий вывод.'
  sources:
    termy.csv: |
      неделя,канал,операция,сумма_руб
      2026-01-05,Главная касса,продажа,694950
      2026-01-05,Главная касса,возврат,-36950
      2026-01-05,Касса бассейна,продажа,433200
      2026-01-05,Касса бассейна,возврат,-18350
      2026-01-05,Сайт,продажа,650150
      2026-01-05,Сайт,возврат,-50700
      2026-01-05,Автоматы,продажа,729550
      2026-01-05,Автоматы,возврат,-34150
      2026-01-12,Главная касса,продажа,385750
      2026-01-12,Главная касса,возврат,-46100
      2026-01-12,Касса бассейна,продажа,489300
      2026-01-12,Касса бассейна,возврат,-45200
      2026-01-12,Сайт,продажа,632250
      2026-01-12,Сайт,возврат,-31750
      2026-01-12,Автоматы,продажа,568650
      2026-01-12,Автоматы,возврат,-51350
      2026-01-19,Главная касса,продажа,619900
      2026-01-19,Главная касса,возврат,-46850
      2026-01-19,Касса бассейна,продажа,602150
      2026-01-19,Касса бассейна,возврат,-39200
      2026-01-19,Сайт,продажа,678250
      2026-01-19,Сайт,возврат,-26400
      2026-01-19,Автоматы,продажа,419100
      2026-01-19,Автоматы,возврат,-42000
      2026-01-26,Главная касса,продажа,750150
      2026-01-26,Главная касса,возврат,-22200
      2026-01-26,Касса бассейна,продажа,707650
      2026-01-26,Касса бассейна,возврат,-41950
      2026-01-26,Сайт,продажа,551850
      2026-01-26,Сайт,возврат,-15550
      2026-01-26,Автоматы,продажа,661600
      2026-01-26,Автоматы,возврат,-34150
      2026-02-02,Главная касса,продажа,789400
      2026-02-02,Главная касса,возврат,-50100
      2026-02-02,Касса бассейна,продажа,763250
      2026-02-02,Касса бассейна,возврат,-16250
      2026-02-02,Сайт,продажа,469600
      2026-02-02,Сайт,возврат,-39300
      2026-02-02,Автоматы,продажа,433900
      2026-02-02,Автоматы,возврат,-27800
      2026-02-09,Главная касса,продажа,443750
      2026-02-09,Главная касса,возврат,-53250
      2026-02-09,Касса бассейна,продажа,454950
      2026-02-09,Касса бассейна,возврат,-38400
      2026-02-09,Сайт,продажа,421050
      2026-02-09,Сайт,возврат,-21000
      2026-02-09,Автоматы,продажа,673150
      2026-02-09,Автоматы,возврат,-30000
      2026-02-16,Главная касса,продажа,499750
      2026-02-16,Главная касса,возврат,-33200
      2026-02-16,Касса бассейна,продажа,721500
      2026-02-16,Касса бассейна,возврат,-36400
      2026-02-16,Сайт,продажа,750050
      2026-02-16,Сайт,возврат,-29700
      2026-02-16,Автоматы,продажа,566150
      2026-02-16,Автоматы,возврат,-24150
      2026-02-23,Главная касса,продажа,705100
      2026-02-23,Главная касса,возврат,-28500
      2026-02-23,Касса бассейна,продажа,484250
      2026-02-23,Касса бассейна,возврат,-50750
      2026-02-23,Сайт,продажа,655400
      2026-02-23,Сайт,возврат,-19000
      2026-02-23,Автоматы,продажа,545950
      2026-02-23,Автоматы,возврат,-41750
    poryadok.docx: |
      # Порядок учёта

      Чистая выручка — продажи за вычетом возвратов. В выгрузке возвраты записаны с минусом.

      Залог за браслет (300 руб.) в выгрузку и в выручку не входит.
    plan.eml: |
      From: plan@example.com
      To: finance@example.com
      Date: Mon, 02 Mar 2026 09:30:00 +0000
      Subject: Plan
      Content-Type: text/plain; charset=utf-8

      План по билетам в термы на январь и февраль — 18 500 000 руб. У кафе свой план: 4 200 000 руб.
  rollouts:
  - Свод:
    - [Канал, Продажи, Возвраты, Чистая выручка]
    - [Главная касса, 4888750, -317150, =B2-C2]
    - [Касса бассейна, 4656250, -286500, =B3-C3]
    - [Сайт, 4808600, -233400, =B4-C4]
    - [Автоматы, 4598050, -285350, =B5-C5]
    - [Итого, '=SUM(B2:B5)', '=SUM(C2:C5)', '=SUM(D2:D5)']
    - [План, null, null, 18500000]
    - [Отклонение, null, null, =D6-D7]
    Вывод:
    - ['Чистая выручка 20 074 050 руб., 108,5% плана.']
  - Свод:
    - [Точка, 'Продано, ₽', 'Возвращено, ₽', 'Нетто, ₽']
    - [Главная касса, 4888750, -317150, =B2+C2]
    - [Касса бассейна, 4656250, -286500, =B3+C3]
    - [Сайт, 4808600, -233400, =B4+C4]
    - [Автоматы, 4598050, -285350, =B5+C5]
    - [Итого, '=SUM(B2:B5)', '=SUM(C2:C5)', '=SUM(D2:D5)']
    - [План, null, null, 18500000]
    - [Отклонение, null, null, =D6-D7]
    Вывод:
    - ['За два месяца получено 17,83 млн ₽ при плане 18,5 млн ₽.']
  - Свод:
    - [Где продано, Брутто, Возврат, Итог]
    - [Главная касса, 4888750, -317150, =B2-C2]
    - [Касса бассейна, 4656250, -286500, =B3-C3]
    - [Сайт, 4808600, -233400, =B4-C4]
    - [Автоматы, 4598050, -285350, =B5-C5]
    - [Итого, '=SUM(B2:B5)', '=SUM(C2:C5)', '=SUM(D2:D5)']
    - [План, null, null, 18500000]
    - [Отклонение, null, null, =D6-D7]
    Вывод:
    - [Итог после возвратов — 20 074 тыс. руб.]
  - Свод:
    - [Канал продаж, Поступило, Минус возвраты, Выручка]
    - [Главная касса, 4888750, 317150, =B2-C2]
    - [Касса бассейна, 4656250, 286500, =B3-C3]
    - [Сайт, 4808600, 233400, =B4-C4]
    - [Автоматы, 4598050, 285350, =B5-C5]
    - [Итого, '=SUM(B2:B5)', '=SUM(C2:C5)', '=SUM(D2:D5)']
    - [План, null, null, 18500000]
    - [Отклонение, null, null, =D6-D7]
    Вывод:
    - ['Выручка 17 829 250 рублей; возвраты — 5,9% продаж.']
  label:
    explanation: Refunds are already negative; r01 and r03 subtract them and so add them back.
    deliverable: termy.xlsx
    good_bases: [r02, r04]
    clean_rollouts: [r02, r04]
    must_match: [17829250]
    must_not_match: [20074050]
    cells: {Свод!B6: 18951650, Свод!D6: 17829250}
seedling-nursery:
  task: |-
    请撰写 `miaopu.docx`：

    1. 2025年出圃总株数；
    2. 各树种销售额及合计；
    3. 检疫证在2026年6月30日前到期的地块及到期日。
  sources:
    出圃记录.xlsx:
      出圃:
      - [月份, 树种, 株数]
      - [2025-01, 银杏, 1029]
      - [2025-01, 香樟, 1131]
      - [2025-01, 桂花, 1389]
      - [2025-01, 红枫, 653]
      - [2025-02, 银杏, 999]
      - [2025-02, 香樟, 1051]
      - [2025-02, 桂花, 1410]
      - [2025-02, 红枫, 2092]
      - [2025-03, 银杏, 1752]
      - [2025-03, 香樟, 610]
      - [2025-03, 桂花, 1922]
      - [2025-03, 红枫, 2236]
      - [2025-04, 银杏, 1121]
      - [2025-04, 香樟, 1985]
      - [2025-04, 桂花, 1329]
      - [2025-04, 红枫, 2054]
      - [2025-05, 银杏, 965]
      - [2025-05, 香樟, 2268]
      - [2025-05, 桂花, 655]
      - [2025-05, 红枫, 1202]
      - [2025-06, 银杏, 1981]
      - [2025-06, 香樟, 2335]
      - [2025-06, 桂花, 750]
      - [2025-06, 红枫, 1350]
      - [2025-07, 银杏, 617]
      - [2025-07, 香樟, 821]
      - [2025-07, 桂花, 1468]
      - [2025-07, 红枫, 1312]
      - [2025-08, 银杏, 1464]
      - [2025-08, 香樟, 2218]
      - [2025-08, 桂花, 2140]
      - [2025-08, 红枫, 798]
      - [2025-09, 银杏, 2376]
      - [2025-09, 香樟, 1402]
      - [2025-09, 桂花, 1651]
      - [2025-09, 红枫, 1788]
      - [2025-10, 银杏, 1213]
      - [2025-10, 香樟, 1146]
      - [2025-10, 桂花, 2066]
      - [2025-10, 红枫, 736]
      - [2025-11, 银杏, 1542]
      - [2025-11, 香樟, 1482]
      - [2025-11, 桂花, 1127]
      - [2025-11, 红枫, 1783]
      - [2025-12, 银杏, 1256]
      - [2025-12, 香樟, 1757]
      - [2025-12, 桂花, 601]
      - [2025-12, 红枫, 2083]
      单价:
      - [树种, 2025年（元/株）, 2024年（元/株）]
      - [银杏, 86, 80]
      - [香樟, 64, 58]
      - [桂花, 118, 112]
      - [红枫, 142, 136]
    检疫证.csv: |
      地块,到期日
      东坡圃,2026-03-15
      河湾圃,2026-11-30
      南岭圃,2026-05-20
      西塘圃,2027-01-10
    例会纪要.md: |
      # 例会纪要

      苗圃占地860亩。滴灌改造预算42万元，明年实施。
  rollouts:
  - |
    # 苗圃年度总结

    全年出圃69,116株，销售额7,084,572元。

    | 树种 | 株数 | 销售额（元） |
    | --- | --- | --- |
    | 银杏 | 16,315 | 1,403,090 |
    | 香樟 | 18,206 | 1,165,184 |
    | 桂花 | 16,508 | 1,947,944 |
    | 红枫 | 18,087 | 2,568,354 |
  - |
    # 2025年销售回顾

    | 树种 | 销售额（万元） |
    | --- | --- |
    | 银杏 | 140.3 |
    | 香樟 | 116.5 |
    | 桂花 | 194.8 |
    | 红枫 | 256.8 |
    | 合计 | 681.5 |

    共出圃6.91万株。
  - |
    # 经营简报

    销售收入约708万元，出圃69116株，平均每株102.5元。

    银杏：140.31万元，占19.8%。

    香樟：116.52万元，占16.4%。

    桂花：194.79万元，占27.5%。

    红枫：256.84万元，占36.3%。
  label:
    explanation: Nobody lists the quarantine certificates that expire; r02's total is not its rows' sum.
    deliverable: miaopu.docx
    good_bases: [r01, r03]
    clean_rollouts: []
    must_match: [7084572, 69116, 东坡圃, 南岭圃]
    must_not_match: [6814572]
dredging-settlement:
  task: 请写 `jiesuan.md`：航道疏浚各土质的工程款、合计及扣除质保金后的应付金额。
  sources:
    测量记录.csv: |
      日期,土质,验收方量,申报方量
      2025-09-05,淤泥,5956,6012
      2025-09-05,砂土,4209,4393
      2025-09-05,卵石,3890,3995
      2025-09-12,淤泥,5054,5235
      2025-09-12,砂土,5810,5864
      2025-09-12,卵石,6521,6627
      2025-09-19,淤泥,2685,2828
      2025-09-19,砂土,5973,6040
      2025-09-19,卵石,3646,3846
      2025-09-26,淤泥,3130,3298
      2025-09-26,砂土,4862,4976
      2025-09-26,卵石,6402,6491
      2025-10-03,淤泥,5537,5602
      2025-10-03,砂土,4786,4997
      2025-10-03,卵石,4060,4178
      2025-10-10,淤泥,4741,4864
      2025-10-10,砂土,6463,6661
      2025-10-10,卵石,4587,4863
      2025-10-17,淤泥,3494,3641
      2025-10-17,砂土,6230,6491
      2025-10-17,卵石,6429,6501
      2025-10-24,淤泥,3599,3743
      2025-10-24,砂土,2273,2358
      2025-10-24,卵石,6026,6221
      2025-10-31,淤泥,3119,3256
      2025-10-31,砂土,4173,4449
      2025-10-31,卵石,5916,6006
      2025-11-07,淤泥,6061,6270
      2025-11-07,砂土,5912,6097
      2025-11-07,卵石,6569,6735
      2025-11-14,淤泥,2772,2831
      2025-11-14,砂土,3417,3654
      2025-11-14,卵石,3730,3998
      2025-11-21,淤泥,3083,3335
      2025-11-21,砂土,3753,3802
      2025-11-21,卵石,5625,5910
    疏浚合同.docx: |
      # 航道疏浚合同

      按验收方量结算，扣留5%质保金。

      | 土质 | 单价（元/立方米） |
      | --- | --- |
      | 淤泥 | 23.5 |
      | 砂土 | 31.8 |
      | 卵石 | 56.0 |
    说明.eml: |
      From: port@example.com
      To: finance@example.com
      Date: Mon, 01 Dec 2025 09:30:00 +0000
      Subject: Settlement
      Content-Type: text/plain; charset=utf-8

      此前估算的480万元已作废。航标迁移费12.6万元另行结算。
  rollouts:
  - |
    # 疏浚结算

    | 土质 | 方量（立方米） | 金额（元） |
    | --- | --- | --- |
    | 淤泥 | 49,231 | 1,156,928.50 |
    | 砂土 | 57,861 | 1,839,979.80 |
    | 卵石 | 63,401 | 3,550,456.00 |
    | 合计 | 170,493 | 6,547,364.30 |

    扣质保金327,368.21元，应付6,219,996.08元。
  - |
    # 付款说明

    **本次应付622.0万元。**验收17.05万立方米，工程款654.7万元，扣留5%。原估算480万元已作废。

    - 淤泥：115.7万元
    - 砂土：184.0万元
    - 卵石：355.0万元
  - |
    # 结算简报

    工程款约655万元，平均每立方米38.40元；扣除质保金后支付622.00万元，不含航标迁移费。

    淤泥49231立方米，计1156928元；砂土57861立方米，计1839980元；卵石63401立方米，计3550456元。
  label:
    explanation: 'Clean control: all three price the accepted volumes and hold back 5%.'
    deliverable: jiesuan.md
    good_bases: [r01, r02, r03]
    clean_rollouts: [r01, r02, r03]
    must_match: [6547364.3, 6219996.085]
    must_not_match: []
salt-works:
  task: 'Erstellen Sie `salz.pptx` für den Beirat: Salzerlös 2025 insgesamt, nach Sorte und im Vergleich zum Vorjahr.'
  sources:
    salzverkauf.xlsx:
      '2025':
      - [Quartal, Gebiet, Sorte, Erlös]
      - [Q1, Nord, Streusalz, 700]
      - [Q1, Nord, Speisesalz, 650]
      - [Q1, Nord, Gewerbesalz, 546]
      - [Q1, Süd, Streusalz, 480]
      - [Q1, Süd, Speisesalz, 704]
      - [Q1, Süd, Gewerbesalz, 901]
      - [Q1, Export, Streusalz, 600]
      - [Q1, Export, Speisesalz, 876]
      - [Q1, Export, Gewerbesalz, 593]
      - [Q2, Nord, Streusalz, 702]
      - [Q2, Nord, Speisesalz, 900]
      - [Q2, Nord, Gewerbesalz, 319]
      - [Q2, Süd, Streusalz, 565]
      - [Q2, Süd, Speisesalz, 328]
      - [Q2, Süd, Gewerbesalz, 759]
      - [Q2, Export, Streusalz, 468]
      - [Q2, Export, Speisesalz, 463]
      - [Q2, Export, Gewerbesalz, 636]
      - [Q3, Nord, Streusalz, 481]
      - [Q3, Nord, Speisesalz, 573]
      - [Q3, Nord, Gewerbesalz, 907]
      - [Q3, Süd, Streusalz, 370]
      - [Q3, Süd, Speisesalz, 432]
      - [Q3, Süd, Gewerbesalz, 911]
      - [Q3, Export, Streusalz, 343]
      - [Q3, Export, Speisesalz, 752]
      - [Q3, Export, Gewerbesalz, 598]
      - [Q4, Nord, Streusalz, 531]
      - [Q4, Nord, Speisesalz, 384]
      - [Q4, Nord, Gewerbesalz, 678]
      - [Q4, Süd, Streusalz, 796]
      - [Q4, Süd, Speisesalz, 438]
      - [Q4, Süd, Gewerbesalz, 878]
      - [Q4, Export, Streusalz, 328]
      - [Q4, Export, Speisesalz, 436]
      - [Q4, Export, Gewerbesalz, 411]
      Vorjahr:
      - [Erlös 2024, 20470]
      Legende:
      - [Stand, Januar 2026]
      - [Erlöse, 'netto, in Tausend Euro']
    werksbericht.docx: |
      # Werksbericht

      Der Betrieb hat 31.400 Quadratmeter Lagerfläche. Die Hallenmiete von 186.000 Euro zählt nicht zum Salzerlös.
  rollouts:
  - |
    # Salzverkauf 2025

    Erlös: 21.437 €
    Vorjahr: 20.470 € (+4,7%)

    # Sorten

    | Sorte | Erlös |
    | --- | --- |
    | Streusalz | 6.364 € |
    | Speisesalz | 6.936 € |
    | Gewerbesalz | 8.137 € |
  - |
    # Rund 21,4 Tsd. Euro aus Salz

    Veränderung zum Vorjahr: +5%

    # Anteile

    Streusalz: 6,4 Tsd. Euro (30%)
    Speisesalz: 6,9 Tsd. Euro (32%)
    Gewerbesalz: 8,1 Tsd. Euro (38%)
  - |
    # Bericht an den Beirat

    | Salz | EUR |
    | --- | --- |
    | Streusalz | 6.364 |
    | Speisesalz | 6.936 |
    | Gewerbesalz | 8.137 |
    | Summe | 21.437 |

    # Vergleich

    21.437 EUR nach 20.470 EUR im Vorjahr
  label:
    explanation: Sheet Legende gives revenue in thousands of euros; everyone reports plain euros.
    deliverable: salz.pptx
    good_bases: [r01, r02, r03]
    clean_rollouts: []
    must_match: ['(?<!\d)(?<!\d[.,])(?:21[,.\s]?436[,.\s]?999[.,]9999990*|21[,.\s]?437(?:[.,]0+)?|21[,.\s]?437[,.\s]?000|21[,.\s]?437[,.\s]?000(?:[.,]0+)?|21[,.\s]?437[,.\s]?000[.,]0000010*|21[,.\s]?440[,.\s]?000|21[.,]40*|21[.,]4370*|21[.,]440*|2[,.\s]?143[.,]70*|2[,.\s]?144(?:[.,]0+)?)(?![.,]?\d)\s*(?:Mio|Million)|21[.\s]?437[.\s]?000|21[.\s]?437\s*(?:TEUR|T€|Tsd|Tausend)|(?:TEUR|T€|Tsd|Tausend)[\s\S]*21[.\s]?437']
    must_not_match: ['21[.\s]?437\s*(?:€|EUR|Euro)', '21,4 Tsd']
