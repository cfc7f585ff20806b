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
slips:
  166,650: 162,050
  58,900: 54,300
