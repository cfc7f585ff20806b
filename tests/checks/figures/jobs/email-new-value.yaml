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
slips:
  £585: £640
  10,530: 11,520
