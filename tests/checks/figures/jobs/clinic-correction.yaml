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
slips:
  4,150: 4,510
  +2.9%: +11.8%
  15,717: 16,077
  +3.8%: +6.2%
