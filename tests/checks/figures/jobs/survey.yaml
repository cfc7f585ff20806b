task: Summarise the survey results.
sources:
  survey.json: '{"responses": 1284, "invited": 3150, "satisfied": 967, "average_score": 4.2, "by_site":
    [{"site": "Leeds", "responses": 731, "satisfied": 574}, {"site": "York", "responses": 553, "satisfied":
    393}]}'
right: |
  Of 3,150 people invited, 1,284 responded (40.8%). 75.3% were satisfied: 78.5% in Leeds and 71.1% in York. The average score was 4.2.
slips:
  78.5% in Leeds and 71.1%: 71.1% in Leeds and 78.5%
