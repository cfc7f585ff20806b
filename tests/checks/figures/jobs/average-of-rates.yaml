task: What was the overall defect rate?
sources:
  qc.csv: |
    Line,Units,Defects,Defect rate
    L1,52000,416,0.8%
    L2,8000,376,4.7%
    L3,21000,399,1.9%
right: |
  Of 81,000 units, 1,191 were defective: an overall defect rate of 1.47%.
slips:
  1.47%: 2.47%
mendable: false
