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
slips:
  1,611,411: 1,631,710
